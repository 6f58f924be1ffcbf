Auto Repeat:
  domain: general
  concept: A schedule that copies one document at fixed intervals, and may submit and email each copy without anyone's action.
  concept_zh: 按固定周期自动复制某张单据的计划，可自动提交并发送邮件。
  aliases: [recurring document, repeating entry, recurring journal, 自动重复, 周期性单据, 定期生成单据]
  key_fields: [reference_doctype, reference_document, frequency, next_schedule_date, status, start_date, end_date, submit_on_creation, notify_by_email, disabled]
  pitfalls:
    - A run that fails disables the schedule, so Disabled does not always mean that a person stopped it.
  hidden: [subject, message]
  read_only: true

Reminder:
  domain: general
  concept: A one-off Desk alert that a user set for themselves, optionally about a document; to ask someone to act, use a ToDo.
  concept_zh: 用户给自己设置的一次性站内提醒，可关联单据；要请别人办事请用待办。
  aliases: [personal alert, remind me, 提醒, 定时提醒]
  key_fields: [description, remind_at, reminder_doctype, reminder_docname, notified]
  read_only: true
