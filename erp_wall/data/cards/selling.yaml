Customer:
  domain: selling
  concept: A person or firm you sell to, with their default prices, payment terms and credit limit; what they owe is not stored here.
  concept_zh: 向其销售的个人或单位，含默认价格表、付款条件和信用额度；欠款不记录在此。
  aliases: [client, buyer, customer account, debtor, credit limit, customer master, 客户, 顾客, 客户档案, 购货单位, 信用额度]
  key_fields: [customer_name, customer_group, territory, mobile_no, disabled, customer_type, email_id, customer_primary_contact, customer_primary_address, default_currency, default_price_list, payment_terms, tax_category, is_frozen, credit_limits.company, credit_limits.credit_limit]
  pitfalls:
    - "Search first: a repeated customer_name is not refused, it becomes a second customer such as \"Acme - 1\"."
    - On create, mobile_no and email_id make its Contact, and address_line1, city, state, pincode and country its Address. Change them there afterwards.
    - customer_group must not be a group node such as All Customer Groups.
  hidden: [tax_id, portal_users.user]

Delivery Schedule Item:
  domain: selling
  concept: One dated instalment of a Sales Order line that is delivered in stages; written from the order and read by production planning.
  concept_zh: 销售订单行分批交货的一期日期和数量，由订单生成，供生产计划使用。
  aliases: [staged delivery, delivery instalment, 交货计划, 分批交货]
  key_fields: [sales_order, item_code, delivery_date, qty, uom, warehouse, stock_qty]
  read_only: true

Industry Type:
  domain: selling
  concept: A line of business, such as retail or banking, by which customers and leads are classified.
  concept_zh: 客户和线索所属的行业，如零售、银行。
  aliases: [industry, business sector, 行业, 行业类型]
  key_fields: [industry]

Installation Note:
  domain: selling
  concept: A record that delivered items were installed at the customer's site; it updates the Delivery Note's installed percentage only.
  concept_zh: 记录已发货物料在客户现场完成安装，仅更新出库单的安装进度。
  aliases: [installation record, commissioning report, 安装单, 安装记录]
  key_fields: [customer, inst_date, status, territory, company, remarks, items.item_code, items.qty, items.serial_no, items.prevdoc_docname]
  pitfalls:
    - Make it from the Delivery Note. inst_date cannot be before the delivery date.

Party Specific Item:
  domain: selling
  concept: Sets aside an item, item group or brand for one customer or supplier, so that others do not see it in the item picker.
  concept_zh: 把某物料、物料组或品牌指定给某个客户或供应商，其他往来单位选料时看不到。
  aliases: [exclusive item, customer-only item, 客户专属物料, 供应商专属物料]
  key_fields: [party_type, party, restrict_based_on, based_on_value]
  pitfalls:
    - It filters the form's item search only; a document that names the item for another party is not refused.

Product Bundle:
  domain: selling
  concept: A kit sold as one non-stock item whose parts leave stock on delivery; unlike a BOM, nothing is manufactured.
  concept_zh: 以一个非库存物料销售的套装，发货时扣减各组件库存；与物料清单不同，无需生产。
  aliases: [kit, combo, sales bundle, gift set, 套件, 组合商品, 套装]
  key_fields: [new_item_code, description, disabled, items.item_code, items.qty, items.uom]
  pitfalls:
    - new_item_code is an existing Item with is_stock_item 0, and no part may itself be a bundle.
    - Revenue falls on the kit item and cost on its parts, so neither alone shows the margin.

Quotation:
  domain: selling
  concept: A price offer to a customer or lead, valid until a date; it reserves and posts nothing, and becomes a Sales Order if accepted.
  concept_zh: 给客户或线索的报价，有有效期，不占库存也不记账，成交后转为销售订单。
  aliases: [quote, sales quote, estimate, offer, price proposal, 报价单, 销售报价, 客户报价, 报价]
  key_fields: [party_name, transaction_date, valid_till, status, grand_total, currency, quotation_to, customer_name, company, order_type, total_taxes_and_charges, taxes_and_charges, items.item_code, items.qty, items.uom, items.rate, items.amount, items.discount_percentage, items.is_alternative, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - "There is no customer field: set quotation_to (Customer, Lead or Prospect) and put its name in party_name."
    - Making a Sales Order from a lead's quotation also creates the Customer. Past valid_till it is refused, unless Selling Settings allow it.
    - Lines with is_alternative are options and are left out of the totals.

Sales Order:
  domain: selling
  concept: A customer's confirmed order; it counts the goods as reserved but posts neither stock nor money.
  concept_zh: 客户已确认的订单，占用可用库存，但不产生库存或会计分录。
  aliases: [SO, customer order, order confirmation, open orders, order backlog, customer PO, 销售订单, 客户订单, 订货单, 销售单]
  key_fields: [customer, transaction_date, delivery_date, status, grand_total, currency, per_delivered, per_billed, company, po_no, set_warehouse, advance_paid, total_taxes_and_charges, taxes_and_charges, items.item_code, items.qty, items.rate, items.amount, items.uom, items.warehouse, items.delivery_date, items.delivered_qty, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - Lines of a submitted order change only through the method key update_order_items.
    - delivery_date is required and stock items need a warehouse. The header date is reset to the latest line's, so change it on the lines.
    - Orders are not revenue, and Completed means delivered and billed, not paid.
  hidden: [tax_id]

Sales Partner Type:
  domain: selling
  concept: A kind of outside sales partner, such as reseller, distributor or agent.
  concept_zh: 销售合作伙伴的类别，如经销商、分销商、代理商。
  aliases: [partner category, channel type, 合作伙伴类型, 渠道类型]
  key_fields: [sales_partner_type]

Selling Settings:
  domain: selling
  concept: "Site-wide sales rules: customer naming and defaults, whether invoices need an order or delivery first, and checks on rates."
  concept_zh: 全局销售规则，包括客户命名与默认值、开票前是否必须有订单或出库单，以及价格校验。
  aliases: [sales settings, sales defaults, 销售设置, 销售参数]
  key_fields: [selling_price_list, so_required, dn_required, maintain_same_sales_rate, validate_selling_price, maintain_same_rate_action, cust_master_name, customer_group, territory, allow_multiple_items, allow_against_multiple_purchase_orders, allow_sales_order_creation_for_expired_quotation, allow_negative_rates_for_items]
  pitfalls:
    - "On a Customer, so_required and dn_required mean the opposite: ticked, they exempt that customer from these rules."
  read_only: true
