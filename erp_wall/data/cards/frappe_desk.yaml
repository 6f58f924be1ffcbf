Event:
  domain: general
  concept: A calendar entry with a start time and participants, such as a meeting or a call; something to be done by a date is a ToDo.
  concept_zh: 日历上有开始时间和参与人的安排，如会议或电话；有截止日期的事项应记为待办。
  aliases: [calendar entry, meeting, scheduled call, calendar, 日程, 会议, 日历事件, 行程安排]
  key_fields: [subject, starts_on, ends_on, event_category, status, event_type, all_day, location, description, send_reminder, repeat_this_event, repeat_on, repeat_till, event_participants.reference_doctype, event_participants.reference_docname, event_participants.email]
  pitfalls:
    - An agent can create only a Public event, which all staff see; event_type is Private unless given.
    - A repeating event is one record holding its first date, so a filter on starts_on misses later occurrences.

Note:
  domain: general
  concept: A free-standing memo or staff announcement, attached to no document.
  concept_zh: 不关联任何单据的备忘或内部公告。
  aliases: [memo, announcement, notice board, 便签, 备忘录, 公告]
  key_fields: [title, public, notify_on_login, expire_notification_on, content]
  pitfalls:
    - An agent can create only a public Note, and by default only a System Manager may set public. For a private memo use a ToDo.
    - With public and notify_on_login it pops up for all staff at login.

ToDo:
  domain: general
  concept: Something one user has to do by a date; when it refers to a document, it is that document's assignment.
  concept_zh: 某位用户需在期限前处理的事项；关联单据时即为该单据的指派记录。
  aliases: [to-do, assignment, follow-up, action item, assigned to me, 待办, 待办事项, 指派, 跟进事项]
  key_fields: [description, allocated_to, status, date, priority, reference_type, reference_name, assigned_by]
  pitfalls:
    - "Set allocated_to and assigned_by to user IDs: ordinary users see only the ToDos that name them in one of the two."
    - date is the due date. Closing a ToDo ends the assignment but does not complete the Task or Issue that it refers to.
