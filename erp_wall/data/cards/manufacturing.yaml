BOM:
  domain: manufacturing
  concept: "The recipe for one item: the materials and operations that make a given quantity, with an estimated cost. It moves no stock."
  concept_zh: 某个产品的用料与工序配方，含按基准数量估算的成本，本身不影响库存。
  aliases: [bill of materials, recipe, formula, parts list, product structure, 物料清单, BOM表, 配方, 产品结构, 用料表]
  key_fields: [item, quantity, is_active, is_default, total_cost, company, currency, uom, with_operations, routing, rm_cost_as_per, raw_material_cost, operating_cost, process_loss_percentage, items.item_code, items.qty, items.uom, items.rate, items.amount, items.bom_no, items.source_warehouse, operations.operation, operations.workstation, operations.workstation_type, operations.time_in_mins, operations.hour_rate, secondary_items.type, secondary_items.item_code, secondary_items.qty, secondary_items.uom]
  pitfalls:
    - Line quantities and total_cost are for the whole quantity of the BOM, not for one unit.
    - Rates of stock items are recomputed from rm_cost_as_per on save; a rate you type is replaced.
    - Operations are dropped on save unless with_operations is 1; each needs time_in_mins and a workstation or workstation type.

BOM Creator:
  domain: manufacturing
  concept: A whole multi-level product tree in one document; submitting it generates the BOM of each level in the background.
  concept_zh: 在一张单据里搭好多层产品结构，提交后由后台逐层生成物料清单。
  aliases: [multi-level BOM builder, BOM tree draft, 多级BOM创建, 物料清单生成器]
  key_fields: [item_code, qty, status, raw_material_cost, company, currency, rm_cost_as_per, items.item_code, items.fg_item, items.qty, items.uom, items.rate, items.amount]
  pitfalls:
    - "Submitted does not mean the BOMs exist: status must be Completed. Work Orders use those BOMs, not this document."
  read_only: true

BOM Update Log:
  domain: manufacturing
  concept: The progress of a background run that swaps one sub-assembly BOM for another everywhere, or refreshes the cost of all BOMs.
  concept_zh: 批量替换子件BOM或刷新全部BOM成本的后台任务记录。
  aliases: [BOM replacement run, BOM cost refresh, BOM更新日志, BOM替换记录]
  key_fields: [update_type, status, current_bom, new_bom]
  read_only: true

Blanket Order:
  domain: selling
  concept: A price and total quantity agreed with a customer or supplier for a period; Sales or Purchase Orders then draw on it.
  concept_zh: 与客户或供应商约定一段时期内的总量和单价，之后分批下销售或采购订单。
  aliases: [framework agreement, call-off agreement, standing order, volume agreement, 框架订单, 框架协议, 一揽子订单, 总括订单]
  key_fields: [blanket_order_type, customer, supplier, from_date, to_date, company, order_no, items.item_code, items.qty, items.rate, items.ordered_qty]
  pitfalls:
    - "It serves both sides: give customer when blanket_order_type is Selling, supplier when it is Purchasing."
    - ordered_qty is in stock units and counts only submitted orders that link here and are not Closed.

Downtime Entry:
  domain: manufacturing
  concept: A stretch of time in which a workstation stood still, with the operator and the cause.
  concept_zh: 记录某台设备的停机时段、操作工和停机原因。
  aliases: [machine stoppage, breakdown log, line stop, 停机记录, 停工记录]
  key_fields: [workstation, stop_reason, from_time, to_time, downtime, operator, remarks]
  pitfalls:
    - downtime is in minutes and is computed from from_time and to_time.

Job Card:
  domain: manufacturing
  concept: One operation of a Work Order at a workstation, recording who worked, for how long and how many pieces were finished.
  concept_zh: 生产工单中某一道工序的派工与报工记录，含人员、工时和完工数量。
  aliases: [job ticket, shop floor ticket, operation ticket, 工序卡, 派工单, 报工单, 生产任务单]
  key_fields: [work_order, operation, status, for_quantity, total_completed_qty, workstation, production_item, company, posting_date, total_time_in_mins, process_loss_qty, wip_warehouse, quality_inspection, time_logs.employee, time_logs.from_time, time_logs.to_time, time_logs.time_in_mins, time_logs.completed_qty]
  pitfalls:
    - Submitting a Work Order with operations creates its Job Cards; look for them before creating one.
    - To submit, it normally needs time_logs whose completed_qty, plus process_loss_qty, equals for_quantity.
    - The same pieces pass through every operation, so adding up Job Cards overstates output; see the Work Order's produced_qty.

Manufacturing Settings:
  domain: manufacturing
  concept: "Site-wide production rules: how materials are backflushed, how much overproduction is allowed and how capacity is planned."
  concept_zh: 全站生产规则：原料倒冲方式、允许超产比例和产能排程。
  aliases: [production settings, backflush settings, 生产设置, 制造参数]
  key_fields: [backflush_raw_materials_based_on, overproduction_percentage_for_work_order, overproduction_percentage_for_sales_order, material_consumption, disable_capacity_planning, allow_editing_of_items_and_quantities_in_work_order, allow_overtime, allow_production_on_holidays, enforce_time_logs, job_card_excess_transfer, update_bom_costs_automatically]
  read_only: true

Master Production Schedule:
  domain: manufacturing
  concept: Finished goods needed by date, gathered from orders and requests, as the input to material requirements planning. It orders nothing.
  concept_zh: 按交期汇总订单和物料需求得出的成品排产计划，供物料需求计划运算使用，本身不下单。
  aliases: [MPS, master schedule, 主生产计划, 主排程]
  key_fields: [company, from_date, to_date, sales_forecast, parent_warehouse, posting_date, items.item_code, items.planned_qty, items.delivery_date, items.order_release_date, items.bom_no, items.warehouse, sales_orders.sales_order, material_requests.material_request]

Operation:
  domain: manufacturing
  concept: A named production step, such as cutting or welding, with its usual workstation; BOMs and Routings give it a time and a rate.
  concept_zh: 切割、焊接等工序的主数据，含默认工作站；工时和费率在BOM或工艺路线中设定。
  aliases: [process step, production step, 工序, 加工步骤]
  key_fields: [workstation, description, total_operation_time, batch_size, is_corrective_operation, quality_inspection_template, sub_operations.operation, sub_operations.time_in_mins]

Plant Floor:
  domain: manufacturing
  concept: A workshop area that groups workstations and is tied to one warehouse.
  concept_zh: 把若干工作站归在一起并对应一个仓库的生产车间。
  aliases: [shop floor, workshop, 车间, 生产区域]
  key_fields: [floor_name, company, warehouse]

Production Plan:
  domain: manufacturing
  concept: Turns Sales Orders or Material Requests into a list of what to make and what to buy; Work Orders are raised from it afterwards.
  concept_zh: 根据销售订单或物料需求算出要生产和要采购的物料，再据此下达生产工单。
  aliases: [MRP run, manufacturing plan, material planning, 生产计划, 排产计划, 物料需求计划]
  key_fields: [posting_date, status, total_planned_qty, total_produced_qty, company, get_items_from, for_warehouse, reserve_stock, po_items.item_code, po_items.bom_no, po_items.planned_qty, po_items.stock_uom, po_items.planned_start_date, po_items.warehouse, po_items.sales_order, po_items.produced_qty, sales_orders.sales_order, mr_items.item_code, mr_items.quantity, mr_items.warehouse, mr_items.material_request_type]
  pitfalls:
    - po_items holds the goods to produce, not purchase order lines; materials to obtain are in mr_items.
    - Saving does not fill po_items from sales_orders, and submitting creates no Work Orders or Material Requests.
    - Cancelling the plan deletes its draft Work Orders.

Routing:
  domain: manufacturing
  concept: A reusable sequence of operations with workstations and times, which a BOM copies in.
  concept_zh: 可复用的工序顺序，含工作站和工时，供物料清单引用。
  aliases: [process route, operation sequence, 工艺路线, 工艺流程]
  key_fields: [routing_name, disabled, operations.sequence_id, operations.operation, operations.workstation, operations.workstation_type, operations.time_in_mins, operations.hour_rate, operations.operating_cost]
  pitfalls:
    - A BOM copies these rows only when it has no operations yet; later changes here do not add or remove its operations.

Sales Forecast:
  domain: manufacturing
  concept: Expected demand for items by week or month, feeding a Master Production Schedule; no customer has ordered it.
  concept_zh: 按周或按月预估的物料需求量，用于编制主生产计划，并非实际订单。
  aliases: [demand forecast, demand plan, 销售预测, 需求预测]
  key_fields: [from_date, frequency, demand_number, status, company, parent_warehouse, selected_items.item_code, items.item_code, items.delivery_date, items.demand_qty, items.uom]
  pitfalls:
    - demand_number is how many weeks or months are covered; quantities are in items.demand_qty.
    - Rows generated in Desk start with demand_qty 1, a placeholder rather than a prediction.

Work Order:
  domain: manufacturing
  concept: An order to make a quantity of one item from its BOM; it tracks progress, while Stock Entries move the materials and the output.
  concept_zh: 按物料清单生产某产品一定数量的指令，用于跟踪进度；领料和完工入库另由库存凭证完成。
  aliases: [WO, production order, manufacturing order, MO, build order, 生产工单, 工单, 生产订单, 制造单, 生产指令单]
  key_fields: [production_item, qty, produced_qty, status, planned_start_date, bom_no, company, source_warehouse, wip_warehouse, fg_warehouse, skip_transfer, sales_order, expected_delivery_date, material_transferred_for_manufacturing, process_loss_qty, required_items.item_code, required_items.required_qty, required_items.transferred_qty, required_items.consumed_qty, required_items.source_warehouse, operations.operation, operations.workstation, operations.time_in_mins, operations.completed_qty, operations.status]
  pitfalls:
    - "Never set produced_qty or status: output is booked by a Stock Entry with purpose Manufacture against this order."
    - Submitting needs fg_warehouse, and wip_warehouse too unless skip_transfer is 1.
    - Creating one fills required_items from the BOM but not operations; without operations rows there are no Job Cards.

Workstation:
  domain: manufacturing
  concept: A machine or bench where operations run, with its working hours, parallel capacity and hourly cost.
  concept_zh: 执行工序的设备或工位，含工作时段、并行产能和每小时成本。
  aliases: [work center, work centre, machine, 工作站, 工作中心, 工位, 机台]
  key_fields: [workstation_name, workstation_type, status, hour_rate, production_capacity, plant_floor, warehouse, holiday_list, disabled, workstation_costs.operating_component, workstation_costs.operating_cost, working_hours.start_time, working_hours.end_time]
  pitfalls:
    - hour_rate is recomputed as the sum of workstation_costs; change those rows instead.
    - production_capacity is how many jobs can run at once, not pieces per hour.

Workstation Operating Component:
  domain: manufacturing
  concept: One element of a workstation's hourly cost, such as power, rent or wages, with its expense account in each company.
  concept_zh: 工作站小时成本的构成项目（如电费、租金、人工）及其在各公司的费用科目。
  aliases: [machine cost element, overhead component, 工作站成本项目, 制造费用项目]
  key_fields: [component_name, accounts.company, accounts.expense_account]

Workstation Type:
  domain: manufacturing
  concept: A class of interchangeable workstations with a common hourly cost, so that a BOM need not name one machine.
  concept_zh: 一类可互相替代、小时成本相同的工作站，BOM可只指定类型而不指定机台。
  aliases: [machine class, work center type, 工作站类型, 机台类型]
  key_fields: [workstation_type, hour_rate, description, workstation_costs.operating_component, workstation_costs.operating_cost]
  pitfalls:
    - Set the cost through workstation_costs; hour_rate is overwritten with their sum.
