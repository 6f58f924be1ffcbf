Maintenance Schedule:
  domain: support
  concept: A plan of recurring service visits for items at a customer's site; upkeep of your own equipment is Asset Maintenance.
  concept_zh: 为客户处的产品制定的定期上门保养计划；自有设备的保养用资产维护。
  aliases: [service schedule, AMC schedule, customer service plan, 维保计划, 定期保养计划]
  key_fields: [customer, transaction_date, status, company, items.item_code, items.start_date, items.end_date, items.periodicity, items.no_of_visits, items.sales_person, schedules.item_code, schedules.scheduled_date, schedules.actual_date, schedules.completion_status]
  pitfalls:
    - "Fill items only: schedules is generated on save, and again whenever items change."
    - Submitting creates calendar Events and sets the serial numbers' amc_expiry_date. It creates no Maintenance Visits.

Maintenance Visit:
  domain: support
  concept: One service call at a customer, scheduled or for a breakdown, with who went and what was done; it bills nothing and uses no stock.
  concept_zh: 一次上门保养或维修的记录，含服务人员和工作内容，不开票也不扣库存。
  aliases: [service visit, service call, field service report, 维保记录, 上门维修, 上门服务]
  key_fields: [customer, mntc_date, maintenance_type, completion_status, status, company, maintenance_schedule, customer_feedback, purposes.item_code, purposes.serial_no, purposes.service_person, purposes.work_done, purposes.prevdoc_docname]
  pitfalls:
    - It needs at least one purposes row, and service_person there is a Sales Person, not an Employee.
    - Submitting a Fully Completed visit made from a Warranty Claim closes that claim.
