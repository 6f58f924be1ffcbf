Communication Medium:
  domain: support
  concept: A phone, email or chat channel with the employee group that answers it in each weekly time slot.
  concept_zh: 电话、邮件或在线聊天渠道，以及每周各时段负责接待的员工组。
  aliases: [contact channel, hotline roster, 沟通渠道, 渠道值班表]
  key_fields: [communication_medium_type, catch_all, provider, disabled, timeslots.day_of_week, timeslots.from_time, timeslots.to_time, timeslots.employee_group]
  read_only: true
