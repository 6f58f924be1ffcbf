Subcontracting BOM:
  domain: manufacturing
  concept: Pairs a subcontracted finished good and its BOM with the service item that is ordered to have it made.
  concept_zh: 把委外成品及其物料清单与下单用的加工费服务项目对应起来。
  aliases: [subcontract service mapping, job work BOM, 委外物料清单, 委外BOM]
  key_fields: [finished_good, service_item, finished_good_bom, is_active, conversion_factor, finished_good_qty, service_item_qty, service_item_uom]
  pitfalls:
    - The finished good must be a sub-contracted stock item with a default BOM, and the service item non-stock.
    - A finished good can have only one active record.

Subcontracting Inward Order:
  domain: manufacturing
  concept: Work you do for a customer on materials they supply, tracked from receipt to delivery; the reverse of a Subcontracting Order.
  concept_zh: 用客户提供的材料为其加工的订单，跟踪收料、生产和交付；方向与委外订单相反。
  aliases: [inward job work, toll manufacturing, 受托加工订单, 来料加工]
  key_fields: [customer, sales_order, transaction_date, status, per_delivered, per_produced, per_raw_material_received, customer_warehouse, company, items.item_code, items.qty, items.bom, items.delivery_warehouse, items.produced_qty, items.delivered_qty, received_items.rm_item_code, received_items.required_qty, received_items.received_qty]
  pitfalls:
    - Make it from a submitted Sales Order with is_subcontracted. Each finished good needs at least one customer-provided raw material.
    - customer_warehouse must be a Warehouse whose customer is this customer.

Subcontracting Order:
  domain: buying
  concept: The goods a supplier will make from your materials, and the materials to send; the fee is on its Purchase Order.
  concept_zh: 委托供应商用本方材料加工的成品及应发材料；加工费记录在对应的采购订单上。
  aliases: [SCO, subcontract order, job work order, outsourced production, 委外订单, 委外加工单, 外协订单]
  key_fields: [supplier, purchase_order, transaction_date, status, per_received, total, schedule_date, supplier_warehouse, set_warehouse, company, items.item_code, items.qty, items.bom, items.warehouse, items.rate, items.received_qty, supplied_items.rm_item_code, supplied_items.required_qty, supplied_items.supplied_qty, supplied_items.consumed_qty]
  pitfalls:
    - Make it from a submitted Purchase Order with is_subcontracted. Materials go out on a Stock Entry of type Send to Subcontractor.
    - rate and total include your own materials and additional costs, so they are not what the supplier is owed.

Subcontracting Receipt:
  domain: buying
  concept: Finished goods back from a subcontractor; it adds them to stock and uses up your materials in the supplier's warehouse.
  concept_zh: 委外成品完工入库，同时扣减存放在供应商仓的原材料。
  aliases: [SCR, subcontract receipt, job work receipt, 委外入库单, 委外收货, 外协入库]
  key_fields: [supplier, posting_date, status, total_qty, total, supplier_warehouse, set_warehouse, is_return, return_against, company, items.item_code, items.qty, items.rejected_qty, items.warehouse, items.rate, items.amount, items.subcontracting_order, supplied_items.rm_item_code, supplied_items.consumed_qty]
  pitfalls:
    - Make it from the Subcontracting Order, after the materials have been sent to supplier_warehouse.
    - total is the goods' cost, materials included. The supplier's fee is billed on a Purchase Invoice.
