Project Summary:
  about: "Each project's tasks: total, completed and overdue."
  aliases: [project status, 项目汇总]
  reads: [Project, Task]
  filters:
    company: {type: Link, of: Company}
    status: {type: Select, options: [Open, Completed, Cancelled], default: Open}
    project_type: {type: Link, of: Project Type}

Timesheet Billing Summary:
  about: Hours worked and billable on submitted timesheets, and their billing amount.
  aliases: [billable hours, 工时汇总]
  reads: [Timesheet]
  filters:
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    project: {type: Link, of: Project}
    employee: {type: Link, of: Employee}

Issue Summary:
  about: Issues by status, with service-level results and response times.
  aliases: [ticket statistics, SLA performance, 工单统计, 问题汇总]
  reads: [Issue]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: fiscal_year_start}
    to_date: {type: Date, default: today}
    based_on: {type: Select, options: [Customer, Issue Type, Issue Priority], default: Customer}
    customer: {type: Link, of: Customer}
    project: {type: Link, of: Project}
