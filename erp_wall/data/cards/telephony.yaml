Call Log:
  domain: support
  concept: A phone call recorded by the telephony integration, matched by number to a contact or lead.
  concept_zh: 电话系统自动写入的通话记录，按号码匹配到联系人或线索。
  aliases: [call history, phone call record, missed calls, 通话记录, 来电记录]
  key_fields: [from, to, type, status, start_time, duration, customer, call_received_by, type_of_call, summary, links.link_doctype, links.link_name]
  pitfalls:
    - duration is in seconds.
  hidden: [recording_url]
  read_only: true

Incoming Call Settings:
  domain: support
  concept: Which employee group's phones ring at which hours, in turn or all at once, and what a waiting caller hears.
  concept_zh: 各时段来电转给哪个员工组、依次还是同时振铃，以及来电者听到的提示语。
  aliases: [call routing, inbound call schedule, 来电设置, 呼入路由]
  key_fields: [call_routing, greeting_message, agent_busy_message, agent_unavailable_message, call_handling_schedule.day_of_week, call_handling_schedule.from_time, call_handling_schedule.to_time, call_handling_schedule.agent_group]
  read_only: true

Telephony Call Type:
  domain: support
  concept: A label for the purpose of a call, chosen on a Call Log; it is not the call's direction.
  concept_zh: 在通话记录上标注通话目的的分类，不是呼入或呼出方向。
  aliases: [call purpose, call category, 通话类型, 来电分类]
  key_fields: [call_type]

Voice Call Settings:
  domain: support
  concept: One user's choice of taking calls on the computer or the phone, with their own greeting and busy messages.
  concept_zh: 单个用户用电脑还是电话接听，以及其个人问候语和忙线提示。
  aliases: [call device preference, personal call greeting, 语音通话设置, 坐席接听设置]
  key_fields: [user, call_receiving_device, greeting_message, agent_busy_message, agent_unavailable_message]
  read_only: true
