Purchase Order Analysis:
  about: Purchase order lines, with what is still to receive and to be billed.
  aliases: [open purchase orders, pending receipts, 采购订单执行情况]
  reads: [Purchase Order]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    name: {type: Link, of: Purchase Order, many: true}
    status: {type: Select, options: [To Pay, To Bill, To Receive, To Receive and Bill, Completed, Closed], many: true}
    group_by_po: {type: Check}

Purchase Analytics:
  about: Billed purchases by supplier or item, period by period.
  aliases: [purchase trend, monthly spend, 采购分析, 采购趋势]
  reads: [Purchase Invoice]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: fiscal_year_start}
    to_date: {type: Date, default: today}
    tree_type: {type: Select, options: [Supplier, Supplier Group, Item, Item Group], default: Supplier}
    value_quantity: {type: Select, options: [Value, Quantity], default: Value}
    range: {type: Select, options: [Weekly, Monthly, Quarterly, Yearly], default: Monthly}
  fixed: {doc_type: Purchase Invoice}

Item-wise Purchase History:
  about: Purchase order lines, with the quantity received and the amount billed.
  aliases: [past purchase prices, 采购订单明细]
  reads: [Purchase Order]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    supplier: {type: Link, of: Supplier}
    item_code: {type: Link, of: Item}
    item_group: {type: Link, of: Item Group}

Requested Items to Order and Receive:
  about: Material request lines that are not yet ordered or received in full.
  aliases: [pending requisitions, 待采购物料]
  reads: [Material Request]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    item_code: {type: Link, of: Item}
    group_by_mr: {type: Check}

Supplier Quotation Comparison:
  about: Suppliers' quoted prices and lead times, side by side.
  aliases: [compare quotes, 比价, 供应商报价对比]
  reads: [Supplier Quotation]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    item_code: {type: Link, of: Item}
    supplier: {type: Link, of: Supplier, many: true}
    include_expired: {type: Check}
  fixed: {categorize_by: Categorize by Item}
