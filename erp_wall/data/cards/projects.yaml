Activity Cost:
  domain: projects
  concept: One employee's hourly cost and billing rate for an Activity Type, overriding that type's defaults on Timesheets.
  concept_zh: 某员工从事某类作业的小时成本和计费单价，在工时单中优先于作业类型的默认费率。
  aliases: [employee hourly rate, staff billing rate, 员工工时费率, 人员计费单价]
  key_fields: [activity_type, employee, employee_name, billing_rate, costing_rate]
  pitfalls:
    - Only one may exist for each employee and activity type; update it rather than adding another.

Activity Type:
  domain: projects
  concept: A kind of work logged on Timesheets, such as design or installation, with default hourly cost and billing rates.
  concept_zh: 工时单上的工作类别（如设计、安装），含默认的小时成本和计费单价。
  aliases: [timesheet activity, kind of work, 作业类型, 工时类别]
  key_fields: [activity_type, billing_rate, costing_rate, disabled]

Project:
  domain: projects
  concept: A piece of work, for a customer or internal, that gathers Tasks and the hours, purchases and invoices tagged to it.
  concept_zh: 客户或内部的一项工程，归集其任务以及关联的工时、采购和开票金额。
  aliases: [engagement, client project, job costing, project progress, 项目, 工程项目, 项目进度, 项目核算]
  key_fields: [project_name, status, customer, percent_complete, expected_end_date, company, expected_start_date, project_type, project_template, percent_complete_method, sales_order, estimated_costing, total_costing_amount, total_purchase_cost, total_billed_amount, gross_margin, users.user]
  pitfalls:
    - Unless percent_complete_method is Manual, Open or Completed is recomputed from the Tasks on save; finish the Tasks instead.
    - gross_margin is billed amount less timesheet, purchase and consumed material cost; it is not profit from the ledger.
    - Adding a row to users emails an invitation and opens the project's portal page to that user; collect_progress emails them regularly.

Project Template:
  domain: projects
  concept: A set of template Tasks that is copied, with dates and dependencies, into a Project that names it.
  concept_zh: 一组模板任务，项目选用后连同工期和依赖关系一并复制。
  aliases: [project blueprint, standard task list, 项目模板, 标准任务清单]
  key_fields: [project_type, disabled, tasks.task, tasks.subject]
  pitfalls:
    - Rows link to existing template Tasks, and every Task that they depend on must be listed too.

Project Type:
  domain: projects
  concept: A category for Projects, such as Internal or External.
  concept_zh: 项目的分类，如内部项目、外部项目。
  aliases: [project category, kind of project, 项目类型, 项目分类]
  key_fields: [project_type, description]

Project Update:
  domain: projects
  concept: One round of progress replies collected by email from a Project's members; it does not change percent complete.
  concept_zh: 通过邮件向项目成员收集的一轮进展汇报，不影响项目完成率。
  aliases: [progress check-in, project status report, 项目进展汇报, 项目日报]
  key_fields: [project, date, time, sent, users.user, users.project_status]

Projects Settings:
  domain: projects
  concept: Whether Timesheets may overlap in time, and whether a Sales Invoice pulls in a project's unbilled hours.
  concept_zh: 工时记录是否允许时间重叠，以及销售发票是否自动带入项目的未开票工时。
  aliases: [timesheet settings, time overlap rules, 项目设置, 工时重叠设置]
  key_fields: [ignore_employee_time_overlap, ignore_user_time_overlap, ignore_workstation_time_overlap, fetch_timesheet_in_sales_invoice]
  read_only: true

Task:
  domain: projects
  concept: A unit of project work with dates, progress and dependencies; who is to do it is recorded as a ToDo that points here.
  concept_zh: 项目中的一项工作，含起止时间、进度和前置依赖；负责人通过关联的待办来指派。
  aliases: [project task, subtask, work item, project milestone, 任务, 项目任务, 子任务, 里程碑]
  key_fields: [subject, project, status, priority, exp_end_date, exp_start_date, progress, expected_time, actual_time, parent_task, is_group, is_milestone, type, description, completed_on, depends_on.task]
  pitfalls:
    - It cannot be Completed while a Task in depends_on is neither Completed nor Cancelled.
    - Its dates may not pass the Project's expected end, and moving exp_end_date later can reschedule open Tasks that depend on it.
    - parent_task must have is_group set. Tasks with status Template are patterns, not work to do.

Task Type:
  domain: projects
  concept: A category for Tasks, carrying the weight that counts when a Project measures progress by task weight.
  concept_zh: 任务的分类及其权重，用于按任务权重计算项目进度。
  aliases: [task category, task weighting, 任务类型, 任务分类]
  key_fields: [weight, description]

Timesheet:
  domain: projects
  concept: Hours worked, by activity, project and task; once submitted they add to project cost and can be billed on a Sales Invoice.
  concept_zh: 按作业、项目和任务登记的工时，提交后计入项目成本，并可据此开具销售发票。
  aliases: [time log, time entry, hours worked, billable hours, time tracking, 工时单, 工时表, 工时记录, 报工时]
  key_fields: [employee, start_date, total_hours, status, total_billable_amount, employee_name, end_date, company, customer, parent_project, currency, total_billable_hours, per_billed, total_costing_amount, time_logs.activity_type, time_logs.from_time, time_logs.to_time, time_logs.hours, time_logs.project, time_logs.task, time_logs.is_billable, time_logs.billing_hours, time_logs.billing_rate, time_logs.description]
  pitfalls:
    - Give each row from_time and to_time. With both set, hours is recomputed from them, so changing hours alone does nothing.
    - A row is billable only with is_billable 1; otherwise its billing_hours is reset to 0.
    - Rows that overlap the same employee's other logged time are refused unless Projects Settings allows it.
