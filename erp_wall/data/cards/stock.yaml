Batch:
  domain: stock
  concept: A lot of one item that shares a number and an expiry date; the record names the lot, while stock movements give it quantity.
  concept_zh: 同一物料的一个批次，共用批号和有效期；建批号不产生库存，数量来自出入库。
  aliases: [lot, lot number, batch number, expiry date, best before, 批次, 批号, 保质期, 有效期]
  key_fields: [item, batch_qty, expiry_date, manufacturing_date, disabled, batch_id, stock_uom, supplier, reference_doctype, reference_name]
  pitfalls:
    - batch_qty covers all warehouses together and cannot be set; only stock movements change it.
    - The item must have has_batch_no. If it has has_expiry_date, give expiry_date, or manufacturing_date when the item has a shelf life.

Bin:
  domain: stock
  concept: "Today's balance of one item in one warehouse: on hand, reserved, on order and projected, in stock units."
  concept_zh: 某物料在某仓库的即时库存，含实际、预留、在途和预计数量，按库存单位计。
  aliases: [stock on hand, current stock, stock level, inventory balance, available quantity, in stock, 即时库存, 现存量, 库存数量, 可用库存, 库存余额]
  key_fields: [item_code, warehouse, actual_qty, reserved_qty, projected_qty, ordered_qty, indented_qty, planned_qty, reserved_stock, stock_uom, valuation_rate, stock_value, company]
  pitfalls:
    - actual_qty is what is on hand. projected_qty adds ordered, requested and planned quantities and subtracts reserved ones.
    - reserved_qty is undelivered sales orders; reserved_stock is what Stock Reservation Entries hold. They overlap, so never add them.
    - A Bin has no history. For stock at a past date, or for total stock value, use run_metric.
  read_only: true

Customs Tariff Number:
  domain: stock
  concept: A customs classification code that items point to for import and export papers; it calculates no duty.
  concept_zh: 物料报关用的海关商品编码，仅作归类，不计算关税。
  aliases: [HS code, tariff code, commodity code, 海关编码, 税则号]
  key_fields: [tariff_number, description]

Delivery Note:
  domain: stock
  concept: Goods shipped to a customer, or returned by one; it moves stock and books its cost, but bills nothing.
  concept_zh: 向客户发货或客户退货的单据，变动库存并结转成本，但不产生收入和应收。
  aliases: [DN, delivery, dispatch note, delivery order, goods delivered, sales return, customer return, 销售出库单, 销售出库, 发货单, 送货单, 销售退货, 发货]
  key_fields: [customer, posting_date, status, grand_total, per_billed, currency, company, is_return, return_against, set_warehouse, total_taxes_and_charges, taxes_and_charges, items.item_code, items.qty, items.uom, items.rate, items.amount, items.warehouse, items.against_sales_order, items.batch_no, items.serial_no, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - Use make from the Sales Order, and lower qty for a part delivery. A note created from scratch leaves the order undelivered.
    - A return is made from the original note, with negative qty. It restores stock; the customer is credited only by a return Sales Invoice.
    - A Sales Invoice with update_stock has already shipped its goods; a Delivery Note for them would take the stock out twice.
  hidden: [tax_id]

Delivery Settings:
  domain: stock
  concept: The dispatch email that a Delivery Trip sends to customers, and the minutes allowed at each stop.
  concept_zh: 配送行程的发货通知邮件设置，以及每个站点的停留时间。
  aliases: [dispatch settings, dispatch notification, 配送设置, 发货通知设置]
  key_fields: [dispatch_template, send_with_attachment, dispatch_attachment, stop_delay]
  read_only: true

Delivery Trip:
  domain: stock
  concept: One run of your own vehicle and driver through customer stops; it plans the route for Delivery Notes and moves no stock.
  concept_zh: 自有车辆和司机的一趟送货安排，按站点串联出库单，不变动库存。
  aliases: [delivery route, delivery run, van route, 配送行程, 派车单]
  key_fields: [departure_time, driver, vehicle, status, company, total_distance, delivery_stops.customer, delivery_stops.address, delivery_stops.delivery_note, delivery_stops.estimated_arrival, delivery_stops.visited]
  pitfalls:
    - Submitting needs a driver, and every stop's Delivery Note must be submitted first.
    - "status follows the stops' visited ticks: none is Scheduled, some is In Transit, all is Completed."

Inventory Dimension:
  domain: stock
  concept: An extra axis for tracking stock, such as shelf or rack; it adds a field to stock documents and the stock ledger.
  concept_zh: 货架、库位等额外的库存核算维度，会在库存单据和库存流水上增加字段。
  aliases: [stock dimension, shelf tracking, 库存维度, 库存辅助核算]
  key_fields: [dimension_name, reference_document, apply_to_all_doctypes, document_type, type_of_transaction, reqd, validate_negative_stock, target_fieldname]
  hidden: [condition, mandatory_depends_on]
  read_only: true

Item:
  domain: stock
  concept: A product, material or service that is bought, sold or made; its prices are in Item Price and its quantities in Bin.
  concept_zh: 可采购、销售或生产的商品、材料或服务；价格见物料价格，数量见即时库存。
  aliases: [product, SKU, goods, article, part, material, service item, barcode, 物料, 商品, 产品, 存货, 货品, 物料编码, 条码]
  key_fields: [item_name, item_group, stock_uom, is_stock_item, disabled, item_code, brand, is_sales_item, is_purchase_item, has_batch_no, has_serial_no, has_variants, variant_of, last_purchase_rate, uoms.uom, uoms.conversion_factor, barcodes.barcode, item_defaults.company, item_defaults.default_warehouse, item_defaults.default_supplier]
  pitfalls:
    - standard_rate and opening_stock act only at creation, adding an Item Price and a submitted Stock Entry. To change a price later, update its Item Price.
    - valuation_rate here is only a fallback; the real cost of stock is per warehouse, in Bin.
    - stock_uom, is_stock_item, has_serial_no and has_batch_no lock once the item has transactions. A service needs is_stock_item 0.

Item Alternative:
  domain: stock
  concept: Permission to use one item in place of another in production or subcontracting, one way or both ways.
  concept_zh: 生产或委外时允许用一种物料代替另一种，可单向或双向替代。
  aliases: [substitute item, replacement part, 替代料, 替代物料]
  key_fields: [item_code, alternative_item_code, two_way, item_name, alternative_item_name]
  pitfalls:
    - item_code must have allow_alternative_item ticked; with two_way, so must the alternative.

Item Attribute:
  domain: stock
  concept: A property such as size or colour, with its allowed values or numeric range, by which a template item's variants differ.
  concept_zh: 区分多规格物料的属性（如尺码、颜色）及其可选值或数值范围。
  aliases: [variant attribute, size and colour, product option, 物料属性, 规格属性]
  key_fields: [attribute_name, numeric_values, disabled, from_range, to_range, increment, item_attribute_values.attribute_value, item_attribute_values.abbr]
  pitfalls:
    - "Adding a value creates no variant: each variant is an Item of its own, with variant_of."

Item Lead Time:
  domain: stock
  concept: How long one item takes to buy or make, and how many can be made a day, for material planning.
  concept_zh: 单个物料的采购或生产周期及日产能，供物料需求计划使用。
  aliases: [replenishment time, manufacturing lead time, 物料提前期, 采购周期]
  key_fields: [item_code, purchase_time, manufacturing_time_in_mins, buffer_time, capacity_per_day, shift_time_in_hours, no_of_shift, no_of_workstations, daily_yield]

Item Manufacturer:
  domain: stock
  concept: The part number under which one manufacturer makes one of your items.
  concept_zh: 物料与制造商的对应关系，记录原厂型号。
  aliases: [MPN, manufacturer part number, 制造商料号, 原厂型号]
  key_fields: [item_code, manufacturer, manufacturer_part_no, is_default, item_name]

Item Price:
  domain: stock
  concept: One item's rate on one price list, per unit, optionally limited to a party, batch or dates; new documents take it as their default.
  concept_zh: 某物料在某价格表中的单价，可限定客户、供应商、批次或有效期，开单时自动带出。
  aliases: [price, selling price, buying price, list price, unit price, retail price, 物料价格, 售价, 进价, 单价, 商品价格]
  key_fields: [item_code, price_list, price_list_rate, currency, uom, valid_from, valid_upto, customer, supplier, selling, buying, batch_no]
  pitfalls:
    - "An item can have several prices: check price_list, uom, dates and party before quoting one. Pricing Rules may still change the rate."
    - To change a price, update price_list_rate on the existing record; a second with the same list, unit, party and dates is refused.
    - currency, buying and selling are copied from the Price List. uom must be one of the item's own units.

Item Variant Settings:
  domain: stock
  concept: Which fields a template item copies to its variants, and whether later edits to the template reach them.
  concept_zh: 规定模板物料的哪些字段复制到各规格，以及修改模板时是否同步。
  aliases: [variant settings, template field copying, 多规格物料设置, 物料变体设置]
  key_fields: [do_not_update_variants, allow_rename_attribute_value, allow_different_uom, fields.field_name]
  read_only: true

Landed Cost Voucher:
  domain: stock
  concept: Spreads freight, duty or insurance over goods already received, raising their stock value without changing quantity.
  concept_zh: 把运费、关税、保险费分摊到已入库的物料上，只增加存货成本，不改变数量。
  aliases: [LCV, landed cost, freight allocation, import costs, 到岸成本, 采购费用分摊, 运费分摊]
  key_fields: [posting_date, total_taxes_and_charges, distribute_charges_based_on, company, purchase_receipts.receipt_document_type, purchase_receipts.receipt_document, taxes.description, taxes.expense_account, taxes.amount, vendor_invoices.vendor_invoice, items.item_code, items.qty, items.amount, items.applicable_charges]
  pitfalls:
    - "Give purchase_receipts and taxes, and leave items empty: they are filled from the receipts."
    - It creates no payable. The carrier's or broker's bill is a separate Purchase Invoice. Name it in vendor_invoices and charge its expense account, or an approver must sign off.
    - Receipts must be submitted, and a Purchase Invoice counts as one only if it has update_stock.

Manufacturer:
  domain: stock
  concept: The firm that makes an item, as opposed to the Supplier who sells it to you or the Brand on its label.
  concept_zh: 物料的生产厂家，区别于供货的供应商和商品的品牌。
  aliases: [maker, OEM, 制造商, 生产厂家]
  key_fields: [short_name, full_name, country, website]

Material Request:
  domain: stock
  concept: An internal request to buy, transfer, issue or make items by a date; it names no supplier and moves no stock.
  concept_zh: 内部提出的采购、调拨、领用或生产需求，不指定供应商，也不变动库存。
  aliases: [MR, purchase requisition, requisition, purchase request, indent, replenishment request, 物料需求, 物料申请, 请购单, 采购申请, 领料申请, 调拨申请]
  key_fields: [material_request_type, transaction_date, schedule_date, status, per_ordered, per_received, company, set_warehouse, set_from_warehouse, items.item_code, items.qty, items.uom, items.schedule_date, items.warehouse, items.ordered_qty, items.received_qty]
  pitfalls:
    - "Fulfil it with make: a Purchase Order for type Purchase, a Stock Entry for a transfer or issue. Unlinked documents leave it Pending."
    - For a transfer or issue, per_ordered and ordered_qty mean already moved. ordered_qty is in stock units, not the line's uom.

Packing Slip:
  domain: stock
  concept: Which items of a draft Delivery Note go into which numbered packages, with their weights; it moves no stock.
  concept_zh: 记录草稿出库单的物料装入哪些箱号及其重量，不变动库存。
  aliases: [packing list, carton list, 装箱单, 装箱清单]
  key_fields: [delivery_note, from_case_no, to_case_no, net_weight_pkg, gross_weight_pkg, gross_weight_uom, items.item_code, items.qty, items.batch_no, items.net_weight]
  pitfalls:
    - Make it from a Delivery Note that is still a draft. Once packing has begun, the note submits only when everything is packed.

Pick List:
  domain: stock
  concept: Tells warehouse staff which warehouse, batch and serial to take items from for an order; stock moves only on the document made from it.
  concept_zh: 指引仓管按仓库、批次和序列号拣货；库存要到后续出库单或物料移动提交时才变动。
  aliases: [picking list, pick ticket, order picking, 拣货单, 配货单, 备货单]
  key_fields: [purpose, customer, status, per_delivered, company, work_order, material_request, parent_warehouse, pick_manually, locations.item_code, locations.qty, locations.picked_qty, locations.warehouse, locations.batch_no, locations.serial_no, locations.sales_order]
  pitfalls:
    - Saving rebuilds locations from the stock available, replacing your warehouses and quantities, unless pick_manually is 1.
    - On submit a picked_qty of 0 becomes the full quantity, unless scan_mode is on. Remove the rows that were not picked.
    - It cannot be made for a Sales Order that has reserved stock.

Price List:
  domain: stock
  concept: A named set of buying or selling prices in one currency; the rates themselves are Item Price records.
  concept_zh: 同一币种下的一套采购或销售价格；具体单价记录在物料价格中。
  aliases: [price book, price tier, rate card, wholesale list, 价格表, 价目表]
  key_fields: [price_list_name, currency, selling, buying, enabled, price_not_uom_dependent]
  pitfalls:
    - Changing currency relabels every Item Price on the list without converting the rates.

Purchase Receipt:
  domain: stock
  concept: Goods received from a supplier, or sent back; it moves stock and accrues its value, but the debt comes with the Purchase Invoice.
  concept_zh: 供应商到货入库或退货的单据，变动库存并暂估入账，应付账款由采购发票确认。
  aliases: [GRN, goods receipt, goods received note, receiving, goods inward, purchase return, supplier return, 采购入库单, 采购入库, 收货单, 进货单, 采购退货, 到货]
  key_fields: [supplier, posting_date, status, grand_total, per_billed, currency, company, is_return, return_against, set_warehouse, supplier_delivery_note, total_taxes_and_charges, taxes_and_charges, items.item_code, items.qty, items.rejected_qty, items.received_qty, items.uom, items.rate, items.amount, items.warehouse, items.purchase_order, items.batch_no, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - Use make from the Purchase Order, or the order stays unreceived. A return is made from the original receipt, with negative qty.
    - qty is the accepted quantity. received_qty must equal qty plus rejected_qty, and rejects need a rejected_warehouse.
    - A Purchase Invoice with update_stock has already received its goods; a receipt for them would add the stock twice.

Putaway Rule:
  domain: stock
  concept: How much of an item a warehouse can hold, and in what order warehouses are filled when goods come in.
  concept_zh: 规定某物料在各仓库的容量上限，以及入库时的上架优先顺序。
  aliases: [storage capacity, putaway strategy, 上架规则, 仓库容量]
  key_fields: [item_code, warehouse, capacity, priority, disable, uom, conversion_factor, stock_capacity, company]
  pitfalls:
    - Incoming lines are split across warehouses only on documents with apply_putaway_rule ticked.

Quality Inspection:
  domain: stock
  concept: The readings and verdict for a sample of one item on a receipt, delivery, stock entry or job card.
  concept_zh: 对入库、出库或生产中的某个物料抽样检验，记录检测值及合格与否。
  aliases: [QI, QC check, incoming inspection, inspection report, 质检单, 质量检验单, 来料检验, 出货检验]
  key_fields: [item_code, status, inspection_type, reference_name, report_date, reference_type, sample_size, inspected_by, batch_no, quality_inspection_template, manual_inspection, remarks, readings.specification, readings.numeric, readings.min_value, readings.max_value, readings.reading_1, readings.value, readings.reading_value, readings.status]
  pitfalls:
    - When there are readings, status is recomputed from them unless manual_inspection is 1; one rejected reading rejects it all.
    - Numeric results go in reading_1 and onward, text results in reading_value; value is the expected text.
    - "Rejected moves no stock: rejected quantities are entered on the receipt itself."
  hidden: [readings.acceptance_formula]

Quality Inspection Parameter:
  domain: stock
  concept: The name of one thing that inspectors measure, such as moisture or length; its limits are set in templates and inspections.
  concept_zh: 质检时检测的一个项目（如水分、长度）；合格范围在质检模板或质检单中设定。
  aliases: [test parameter, inspection characteristic, 检验项目, 质检参数]
  key_fields: [parameter, parameter_group, description]

Quality Inspection Parameter Group:
  domain: stock
  concept: A heading, such as chemical or visual, under which inspection parameters are sorted.
  concept_zh: 检验项目的分类，如理化、外观。
  aliases: [test category, 检验项目分组, 质检参数组]
  key_fields: [group_name]

Quality Inspection Template:
  domain: stock
  concept: A reusable list of parameters and acceptance limits that fills the readings of an item's Quality Inspections.
  concept_zh: 可复用的检验项目及合格标准，新建质检单时自动带出。
  aliases: [inspection plan, QC checklist, 质检模板, 检验标准]
  key_fields: [quality_inspection_template_name, item_quality_inspection_parameter.specification, item_quality_inspection_parameter.numeric, item_quality_inspection_parameter.min_value, item_quality_inspection_parameter.max_value, item_quality_inspection_parameter.value]
  hidden: [item_quality_inspection_parameter.acceptance_formula]

Repost Item Valuation:
  domain: stock
  concept: A background job that recalculates later stock values and their postings after a backdated stock movement.
  concept_zh: 补录以前日期的出入库后，在后台重算其后库存成本及凭证的任务。
  aliases: [stock repost, valuation recalculation, 成本重算, 库存重过账]
  key_fields: [status, posting_date, based_on, voucher_no, item_code, voucher_type, warehouse, company]
  pitfalls:
    - While one is Queued, In Progress or Failed, stock values and cost of sales from its posting_date on are provisional.
  hidden: [error_log]
  read_only: true

Serial No:
  domain: stock
  concept: One individually numbered unit of an item, with where it is now and its warranty and service contract dates.
  concept_zh: 单件物料的唯一编号，记录当前所在仓库、保修期和维保合同到期日。
  aliases: [serial number, serial, SN, IMEI, unit number, 序列号, 串号, 机身号]
  key_fields: [item_code, status, warehouse, customer, warranty_expiry_date, serial_no, company, batch_no, maintenance_status, amc_expiry_date]
  pitfalls:
    - Creating one adds no stock. Its warehouse is set only by stock movements, and item_code cannot change.
    - A return clears customer and warranty_expiry_date, so this record is not the unit's history; that is in its stock movements.

Serial and Batch Bundle:
  domain: stock
  concept: The serial numbers or batches that one line of a stock document moves in or out, with the quantity and cost of each.
  concept_zh: 库存单据某一行出入库的序列号或批号明细，含各自的数量和成本。
  aliases: [SABB, serial and batch selection, 序列号与批号, 批次序列号明细]
  key_fields: [item_code, voucher_no, type_of_transaction, total_qty, warehouse, voucher_type, posting_datetime, is_cancelled, company, entries.serial_no, entries.batch_no, entries.qty, entries.warehouse]
  pitfalls:
    - "Rarely create one: set use_serial_batch_fields with serial_no or batch_no on the document's line, and submitting builds the bundle."
    - Outward quantities are negative. Draft and cancelled bundles are not movements.

Shipment:
  domain: stock
  concept: A consignment handed to a carrier, with pickup, parcels and tracking number; the stock leaves on its Delivery Notes.
  concept_zh: 交给承运商的一票货，记录取件、包裹和运单号；库存由关联的出库单扣减。
  aliases: [consignment, waybill, tracking number, courier booking, 运单, 物流单, 快递单号]
  key_fields: [delivery_to, pickup_date, carrier, awb_number, status, tracking_status, pickup_company, pickup_address_name, delivery_to_type, delivery_customer, delivery_address_name, pickup_from, pickup_to, value_of_goods, description_of_content, shipment_amount, shipment_parcel.length, shipment_parcel.width, shipment_parcel.height, shipment_parcel.weight, shipment_parcel.count, shipment_delivery_note.delivery_note]
  pitfalls:
    - pickup_from and pickup_to are times of day, not places.
    - Submitting needs at least one parcel with a weight, and a value_of_goods above 0.

Shipment Parcel Template:
  domain: stock
  concept: A standard box size in centimetres, with its weight in kilograms, for filling in a Shipment's parcels.
  concept_zh: 常用包裹的尺寸（厘米）和重量（千克），供填写运单时套用。
  aliases: [box size, parcel preset, 包裹模板, 箱型]
  key_fields: [parcel_template_name, length, width, height, weight]

Stock Closing Balance:
  domain: stock
  concept: A snapshot of one item's quantity and value in one warehouse, written by a Stock Closing Entry to speed up reports.
  concept_zh: 库存结账生成的某物料在某仓库的期末数量和金额快照，用于加快报表。
  aliases: [closing stock snapshot, period-end stock, 库存期末结存, 库存结账余额]
  key_fields: [item_code, warehouse, posting_date, actual_qty, stock_value_difference, batch_no, stock_closing_entry, company]
  pitfalls:
    - Rows for a batch or an inventory dimension repeat part of the item's own row, so adding rows counts stock twice.
  read_only: true

Stock Closing Entry:
  domain: stock
  concept: Closes a date range for stock by saving its ending balances in the background; it posts nothing to the accounts.
  concept_zh: 对一段期间做库存结账，在后台保存期末结存，不生成会计凭证。
  aliases: [stock period close, inventory closing, 库存结账, 库存月结]
  key_fields: [company, from_date, to_date, status]
  read_only: true

Stock Entry:
  domain: stock
  concept: "A stock movement that is neither a sale nor a purchase: transfer, issue, receipt, repack, manufacture or supply to a subcontractor."
  concept_zh: 购销以外的库存变动，如调拨、领料、其他出入库、拆装、生产入库和委外发料。
  aliases: [stock transfer, warehouse transfer, move stock, material issue, material receipt, stock write-off, repack, 物料移动, 调拨单, 库存调拨, 领料单, 其他入库, 其他出库, 生产入库, 报损]
  key_fields: [stock_entry_type, posting_date, from_warehouse, to_warehouse, total_amount, company, purpose, work_order, add_to_transit, value_difference, remarks, items.item_code, items.qty, items.uom, items.s_warehouse, items.t_warehouse, items.basic_rate, items.amount, items.batch_no, items.serial_no]
  pitfalls:
    - Set stock_entry_type; purpose follows. Material Issue needs s_warehouse, Material Receipt t_warehouse, Material Transfer both.
    - qty is the amount moved, always positive. To set stock to a counted figure, use Stock Reconciliation.
    - basic_rate is cost, not price. Give it on a Material Receipt; on outgoing lines it is replaced by the stock's own valuation.

Stock Entry Type:
  domain: stock
  concept: A named kind of Stock Entry, such as Samples Issued, tied to one of the built-in purposes that decides how stock moves.
  concept_zh: 物料移动的业务类型（如样品领用），对应一种决定出入库方式的内置用途。
  aliases: [movement type, 移动类型, 出入库类型]
  key_fields: [purpose, add_to_transit, is_standard]

Stock Ledger Entry:
  domain: stock
  concept: One movement of one item in one warehouse, with the running quantity and value after it; written when a stock document is submitted.
  concept_zh: 库存单据提交时生成的一条出入库流水，含变动后的结存数量和金额。
  aliases: [SLE, stock ledger, stock movement, stock history, stock card, 库存流水, 库存台账, 出入库明细, 物料凭证]
  key_fields: [item_code, warehouse, posting_date, actual_qty, voucher_no, voucher_type, qty_after_transaction, stock_uom, valuation_rate, stock_value_difference, stock_value, is_cancelled, serial_and_batch_bundle, company]
  pitfalls:
    - "Never sum actual_qty for a balance: a Stock Reconciliation can write 0 there. Use Bin or run_metric."
    - qty_after_transaction and stock_value are running balances; stock_value_difference is this movement's value.
    - "Filter on is_cancelled 0: a cancelled document leaves its rows, and their reversals, in the ledger."
  read_only: true

Stock Reconciliation:
  domain: stock
  concept: Sets items' quantity or cost in a warehouse to counted or opening figures, and books the difference.
  concept_zh: 按盘点结果或期初数直接设定库存数量或成本，差额自动入账。
  aliases: [stocktake, stock count, physical inventory, cycle count, stock adjustment, opening stock, 库存盘点, 盘点单, 库存调账, 盘盈盘亏, 期初库存]
  key_fields: [purpose, posting_date, difference_amount, expense_account, company, posting_time, cost_center, items.item_code, items.warehouse, items.qty, items.current_qty, items.valuation_rate, items.current_valuation_rate, items.amount_difference, items.batch_no, items.serial_no]
  pitfalls:
    - "qty is the new total on hand, not the change: 0 empties the warehouse of that item. Lines that change nothing are dropped."
    - Opening Stock needs a balance sheet expense_account, usually Temporary Opening, and a valuation_rate for each new item.
    - "Keep it to 100 lines: ERPNext hands a longer one to a background job to submit."

Stock Reposting Settings:
  domain: stock
  concept: When and how the background recalculation of stock values after backdated entries may run.
  concept_zh: 规定补录单据后，后台重算库存成本的运行时段和方式。
  aliases: [repost schedule, valuation repost settings, 成本重算设置, 库存重过账设置]
  key_fields: [limit_reposting_timeslot, start_time, end_time, limits_dont_apply_on, item_based_reposting, notify_reposting_error_to_role]
  read_only: true

Stock Reservation Entry:
  domain: stock
  concept: A firm hold on stock in one warehouse for one order line, which other documents cannot use; created from the order or its Pick List.
  concept_zh: 为某订单行锁定指定仓库的库存，其他单据不得占用；由订单或拣货单生成。
  aliases: [SRE, reserved stock, stock hold, 库存预留, 锁库]
  key_fields: [item_code, warehouse, reserved_qty, voucher_no, status, voucher_type, delivered_qty, consumed_qty, transferred_qty, stock_uom, company]
  pitfalls:
    - "reserved_qty does not fall as goods leave: subtract what was delivered, consumed or transferred to see what is still held."
  read_only: true

Stock Settings:
  domain: stock
  concept: "Site-wide stock rules: valuation method, negative stock, over-delivery allowance, reservation, reordering and the stock freeze."
  concept_zh: 全局库存规则，包括计价方法、负库存、超量收发、预留、自动补货和库存冻结。
  aliases: [inventory settings, negative stock, valuation method, stock freeze, 库存设置, 负库存, 计价方法]
  key_fields: [valuation_method, allow_negative_stock, default_warehouse, over_delivery_receipt_allowance, stock_frozen_upto, stock_frozen_upto_days, enable_stock_reservation, auto_indent, item_naming_by, stock_uom, auto_insert_price_list_rate_if_missing, update_existing_price_list_rate, enable_serial_and_batch_no_for_item, pick_serial_and_batch_based_on, action_if_quality_inspection_is_rejected]
  pitfalls:
    - An Item can allow negative stock for itself, and its own valuation_method and over-delivery allowance come before the values here.
    - With auto_insert_price_list_rate_if_missing on, a rate entered on an order or invoice can become a new Item Price.
  hidden: [naming_series_prefix]
  read_only: true

UOM Category:
  domain: stock
  concept: A kind of measure, such as length or mass, under which units and their conversion factors are grouped.
  concept_zh: 计量单位的类别（如长度、质量），用于归类单位及其换算系数。
  aliases: [unit category, kind of measure, 计量单位类别, 单位类别]
  key_fields: [category_name]

Warehouse:
  domain: stock
  concept: A place where one company keeps stock, or a group of such places in a tree; what it holds is in Bin.
  concept_zh: 公司存放库存的地点，可按树形分组；各物料的存量见即时库存。
  aliases: [store room, stockroom, depot, godown, storage location, 仓库, 库房, 库位, 门店仓]
  key_fields: [warehouse_name, company, parent_warehouse, is_group, disabled, warehouse_type, account, is_rejected_warehouse]
  pitfalls:
    - Its name ends in the company's abbreviation, as in "Stores - AB". Use that full name in documents and filters.
    - A group warehouse holds no stock and cannot be used on a stock movement; choose one beneath it.

Warehouse Type:
  domain: stock
  concept: A label for sorting warehouses in reports; the type Transit marks those that hold goods between two warehouses.
  concept_zh: 仓库的分类标签，用于报表筛选；Transit 类型表示调拨在途仓。
  aliases: [warehouse category, 仓库类型, 仓库分类]
  key_fields: [description]
