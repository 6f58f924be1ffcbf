Issue:
  domain: support
  concept: A customer's support ticket, with its priority and service-level deadlines; not an issue of stock, which is a Stock Entry.
  concept_zh: 客户提出的售后问题，含优先级和服务时限；与库存发料无关。
  aliases: [ticket, support ticket, helpdesk ticket, customer complaint, support case, 客服工单, 售后问题, 客户投诉, 问题单]
  key_fields: [subject, customer, status, priority, opening_date, issue_type, raised_by, description, contact, company, agreement_status, response_by, sla_resolution_by, resolution_details]
  pitfalls:
    - raised_by is the reporter's email address; left empty, it becomes the user who writes the record.
    - Setting status to Replied sends no reply, and such Issues close by themselves after the days set in Support Settings.

Issue Priority:
  domain: support
  concept: An urgency level for Issues; the deadlines for each level are set in a Service Level Agreement.
  concept_zh: 售后问题的紧急程度；各级别的时限在服务水平协议中设定。
  aliases: [ticket priority, ticket severity, 问题优先级, 问题紧急程度]
  key_fields: [description]

Issue Type:
  domain: support
  concept: A category for sorting support Issues by what they are about.
  concept_zh: 按问题内容划分售后问题的类别。
  aliases: [ticket category, complaint type, 问题类型, 投诉类别]
  key_fields: [description]

Service Level Agreement:
  domain: support
  concept: The response and resolution times promised for each priority, which set deadlines on Issues or another chosen doctype.
  concept_zh: 按优先级承诺的响应和解决时限，用于给售后问题或其他指定单据计算截止时间。
  aliases: [SLA, response time target, 服务水平协议, 服务级别协议, 响应时限]
  key_fields: [service_level, document_type, enabled, entity_type, entity, default_service_level_agreement, start_date, end_date, holiday_list, priorities.priority, priorities.response_time, priorities.resolution_time, support_and_resolution.workday, support_and_resolution.start_time, support_and_resolution.end_time]
  pitfalls:
    - response_time and resolution_time are in seconds and run only during the listed working hours.
  hidden: [condition]
  read_only: true

Support Settings:
  domain: support
  concept: Whether service levels are tracked on Issues, and after how many days a replied Issue closes by itself.
  concept_zh: 是否对售后问题跟踪服务时限，以及已回复的问题多少天后自动关闭。
  aliases: [helpdesk settings, ticket auto-close, 客服设置, 售后支持设置]
  key_fields: [close_issue_after_days, track_service_level_agreement, allow_resetting_service_level_agreement]
  hidden: [get_started_sections, forum_url, get_latest_query, search_apis.base_url, search_apis.query_route]
  read_only: true

Warranty Claim:
  domain: support
  concept: A customer's report of a faulty product, usually by serial number, with its warranty cover and outcome; it moves no stock or money.
  concept_zh: 客户对故障产品（通常按序列号）的报修记录，含保修状态和处理结果，不涉及退货或退款。
  aliases: [repair request, warranty case, guarantee claim, 保修申请, 报修单, 保修索赔]
  key_fields: [customer, item_code, serial_no, status, complaint_date, complaint, company, warranty_amc_status, warranty_expiry_date, amc_expiry_date, resolution_date, resolved_by, resolution_details]
  pitfalls:
    - Closing a claim neither replaces nor refunds anything; that takes a return or a credit note.
