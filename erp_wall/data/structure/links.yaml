# Links that determine a record's company. Format: doctype.field. On a doctype with no company field, every
# required link counts without being listed, as does every link if the doctype is custom.
owners:
  - Activity Cost.employee
  - Asset Depreciation Schedule.asset
  - Asset Maintenance Log.asset_maintenance
  - Asset Repair.asset
  - Asset Value Adjustment.asset
  - BOM Update Log.current_bom
  - Bank Account.account
  - Bank Guarantee.account
  - Bank Guarantee.bank_account
  - Bank Guarantee.project
  - Bank Guarantee.reference_docname
  - Bank Transaction.bank_account
  - Bin.warehouse
  - Contract.document_name
  - Coupon Code.pricing_rule
  - Delivery Schedule Item.sales_order
  - Driver.employee
  - Item Reorder.warehouse
  - Payment Request.reference_name
  - Process Subscription.subscription
  - Quality Inspection.reference_name
  - Subscription Plan.cost_center
  - Task.project
  - Timesheet.employee
  - Workstation.plant_floor
  - Workstation.warehouse

# Records that reference another document, and are visible only to an agent that can read that document. Each
# entry is the doctype, the reference doctype field and the reference name field.
pointers:
  - Auto Repeat.reference_doctype.reference_document
  - Event.reference_doctype.reference_docname
  - File.attached_to_doctype.attached_to_name
  - Reminder.reminder_doctype.reminder_docname
  - ToDo.reference_type.reference_name
