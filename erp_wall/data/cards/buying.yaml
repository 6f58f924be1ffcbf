Buying Settings:
  domain: buying
  concept: "Site-wide purchasing rules: supplier naming, whether bills need an order or receipt first, rate checks and subcontracting consumption."
  concept_zh: 全局采购规则，包括供应商命名、开票前是否必须有订单或入库单、价格校验和委外倒冲方式。
  aliases: [purchase settings, purchasing defaults, 采购设置, 采购参数]
  key_fields: [buying_price_list, po_required, pr_required, maintain_same_rate, maintain_same_rate_action, supp_master_name, supplier_group, allow_multiple_items, bill_for_rejected_quantity_in_purchase_invoice, set_landed_cost_based_on_purchase_invoice_rate, backflush_raw_materials_of_subcontract_based_on, auto_create_subcontracting_order, auto_create_purchase_receipt]
  pitfalls:
    - A Supplier can be exempted from po_required and pr_required on its own record.
  read_only: true

Purchase Order:
  domain: buying
  concept: A confirmed order to a supplier; it counts the goods as on order but adds no stock and no debt.
  concept_zh: 向供应商下达的订单，计入在途数量，但不增加库存，也不产生应付。
  aliases: [PO, supplier order, vendor order, buying order, goods on order, 采购订单, 采购单, 供应商订单, 进货订单]
  key_fields: [supplier, transaction_date, schedule_date, status, grand_total, currency, per_received, per_billed, company, set_warehouse, is_subcontracted, advance_paid, total_taxes_and_charges, taxes_and_charges, items.item_code, items.qty, items.rate, items.amount, items.uom, items.warehouse, items.schedule_date, items.received_qty, items.material_request, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - Lines of a submitted order change only through the method key update_order_items.
    - schedule_date (required by) must be given, stock items need a warehouse, and less than an Item's min_order_qty is refused.
    - Completed means received and billed, not paid. What is owed is on the Purchase Invoices.

Request for Quotation:
  domain: buying
  concept: One list of items sent to several suppliers to ask for prices; it holds no rates, and each answer is a Supplier Quotation.
  concept_zh: 向多家供应商询价的物料清单，本身不含价格，各家的回复是供应商报价。
  aliases: [RFQ, price enquiry, invitation to bid, tender, 询价单, 采购询价, 询价]
  key_fields: [transaction_date, schedule_date, status, company, suppliers.supplier, suppliers.email_id, suppliers.send_email, suppliers.quote_status, items.item_code, items.qty, items.uom, items.conversion_factor, items.schedule_date, items.warehouse]
  pitfalls:
    - Submitting emails each supplier with send_email (on by default) and creates a portal login for them. Set it to 0 to record only.
  hidden: [subject, message_for_supplier, mfs_html]

Supplier:
  domain: buying
  concept: A person or firm you buy from, with their default currency, payment terms and any hold; what you owe them is not stored here.
  concept_zh: 向其采购的个人或单位，含默认币种、付款条件和冻结状态；应付余额不记录在此。
  aliases: [vendor, creditor, wholesaler, subcontractor, transporter, vendor master, 供应商, 供货商, 供应商档案, 供货单位]
  key_fields: [supplier_name, supplier_group, country, on_hold, disabled, supplier_type, mobile_no, email_id, supplier_primary_contact, supplier_primary_address, default_currency, default_price_list, payment_terms, tax_category, hold_type, release_date]
  pitfalls:
    - mobile_no and email_id on a new supplier create its Contact; change them there afterwards. An address is a linked Address document.
    - on_hold blocks orders and invoices, payments, or both, as hold_type says, until release_date; with no date, until it is lifted.
  hidden: [tax_id, portal_users.user]

Supplier Quotation:
  domain: buying
  concept: The prices and lead times that one supplier offered you; it commits to nothing until a Purchase Order is made from it.
  concept_zh: 某供应商给出的价格和交期，转为采购订单之前不构成采购承诺。
  aliases: [vendor quote, supplier quote, supplier bid, purchase quotation, 供应商报价, 采购报价单, 比价]
  key_fields: [supplier, transaction_date, valid_till, status, grand_total, currency, company, quotation_number, total_taxes_and_charges, taxes_and_charges, items.item_code, items.qty, items.uom, items.rate, items.amount, items.lead_time_days, items.warehouse, items.request_for_quotation, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - "Offers can differ in currency and uom: compare base_net_amount divided by stock_qty, not rate."
    - status stays Submitted after ordering; look for Purchase Order lines whose supplier_quotation names it.

Supplier Scorecard:
  domain: buying
  concept: One supplier's running performance score and standing, refreshed daily; a poor standing can warn of or block new orders and RFQs.
  concept_zh: 某供应商的综合评分和等级，每日自动更新；等级过低可警告或禁止下单、询价。
  aliases: [vendor rating, supplier performance, 供应商评分卡, 供应商考核]
  key_fields: [supplier, supplier_score, status, period, prevent_pos, prevent_rfqs, warn_pos, warn_rfqs, criteria.criteria_name, criteria.weight, standings.standing_name, standings.min_grade, standings.max_grade]
  hidden: [weighting_function, criteria.formula]
  read_only: true

Supplier Scorecard Period:
  domain: buying
  concept: A supplier's score for one week, month or year, by criterion; the Supplier Scorecard generates these and weighs them together.
  concept_zh: 供应商在某一周、月或年的分项得分，由评分卡自动生成并加权汇总。
  aliases: [supplier period score, 供应商期间评分, 供应商考核周期]
  key_fields: [supplier, start_date, end_date, total_score, scorecard, criteria.criteria_name, criteria.score, criteria.max_score, criteria.weight]
  hidden: [criteria.formula, variables.path]
  read_only: true

Supplier Scorecard Standing:
  domain: buying
  concept: A reusable score band, such as Poor or Excellent, saying whether orders and RFQs to suppliers in it are warned of or blocked.
  concept_zh: 供应商评分的等级区间（如差、优），并规定该等级是否警告或禁止下单、询价。
  aliases: [supplier grade, vendor rating band, 供应商等级, 供应商评级标准]
  key_fields: [standing_name, min_grade, max_grade, prevent_pos, prevent_rfqs, warn_pos, warn_rfqs]
  pitfalls:
    - Each scorecard keeps its own copy of the bands, so a change here does not reach existing scorecards.
