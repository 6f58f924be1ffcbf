Issue > Task:
  mapper: erpnext.support.doctype.issue.issue.make_task
Timesheet > Sales Invoice:
  mapper: erpnext.projects.doctype.timesheet.timesheet.make_sales_invoice
  adds_items: true
Warranty Claim > Maintenance Visit:
  mapper: erpnext.support.doctype.warranty_claim.warranty_claim.make_maintenance_visit
