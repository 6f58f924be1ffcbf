Workstation Type: {}
Workstation: {}
Operation: {values: {workstation: <Workstation>}}
Routing:
  values: {routing_name: <new>, operations: [{operation: <Operation>, workstation: <Workstation>, time_in_mins: 10}]}
  change: {operations: [{idx: 1, time_in_mins: 15}]}
Employee: {values: {date_of_birth: <today-9000>, date_of_joining: <today-90>}}
Downtime Entry: {values: {from_time: <today> 08:00:00, to_time: <today> 09:00:00}}

BOM:
  values: {item: <fresh Item>, items: [{item_code: <Item>, qty: 2}]}
  after: [Stock Entry/stock]
  change: {items: [{idx: 1, qty: 3}]}
BOM/with operations:
  values: {item: <fresh Item>, with_operations: 1, routing: <Routing>, items: [{item_code: <Item>, qty: 2}]}
  after: [Stock Entry/stock]
Work Order:
  values: {production_item: <BOM.item>, qty: 2, wip_warehouse: <Warehouse/second>, fg_warehouse: <Warehouse>}
  change: {qty: 3}
Work Order/with operations:
  source: BOM/with operations
  values: {wip_warehouse: <Warehouse/second>, fg_warehouse: <Warehouse>}
Work Order/with no transfer:
  source: BOM
  values: {skip_transfer: 1, source_warehouse: <Warehouse>, fg_warehouse: <Warehouse>}
BOM > Work Order: {values: {qty: 2, wip_warehouse: <Warehouse/second>, fg_warehouse: <Warehouse>}}
Sales Order > Work Order: {source: Sales Order/of a product, values: {wip_warehouse: <Warehouse/second>}}
Sales Order > Production Plan: {source: Sales Order/of a product}
Work Order > Stock Entry: {values: {purpose: Material Transfer for Manufacture}}
Stock Entry/manufacture: {source: Work Order/with no transfer, values: {purpose: Manufacture}}
set_work_order_status on Work Order: {args: {status: Stopped}}
Job Card:
  values:
    {work_order: <Work Order/with operations>, operation: <Operation>, workstation: <Workstation>, for_quantity: 1,
     time_logs: [{from_time: <today+30> 08:00:00, to_time: <today+30> 08:10:00, completed_qty: 1}]}
Production Plan:
  values: {po_items: [{item_code: <BOM.item>, bom_no: <BOM>, planned_qty: 2, warehouse: <Warehouse>}]}
  change: {po_items: [{idx: 1, planned_qty: 3}]}
Master Production Schedule: {change: {from_date: <today+30>}}
Sales Forecast:
  values: {parent_warehouse: <Warehouse/root>, selected_items: [{item_code: <Item>}]}
  change: {demand_number: 3}
