Sales Order Analysis:
  about: Sales order lines, with what is still to deliver and to bill, and how late it is.
  aliases: [order backlog, pending deliveries, 销售订单执行情况]
  reads: [Sales Order]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    sales_order: {type: Link, of: Sales Order, many: true}
    status: {type: Select, options: [To Pay, To Bill, To Deliver, To Deliver and Bill, Completed, Closed], many: true}
    group_by_so: {type: Check}

Sales Analytics:
  about: Invoiced sales by customer, item or territory, period by period.
  aliases: [sales trend, monthly sales, 销售分析, 销售趋势]
  reads: [Sales Invoice]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: fiscal_year_start}
    to_date: {type: Date, default: today}
    tree_type: {type: Select, options: [Customer, Customer Group, Item, Item Group, Territory], default: Customer}
    value_quantity: {type: Select, options: [Value, Quantity], default: Value}
    range: {type: Select, options: [Weekly, Monthly, Quarterly, Yearly], default: Monthly}
  fixed: {doc_type: Sales Invoice}

Item-wise Sales History:
  about: Sales order lines, with the quantity delivered and the amount billed.
  aliases: [what a customer ordered, 销售订单明细]
  reads: [Sales Order]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    customer: {type: Link, of: Customer}
    item_code: {type: Link, of: Item}
    item_group: {type: Link, of: Item Group}

Lead Details:
  about: Leads by the date they were made, with owner, status and contact details.
  aliases: [new leads, 线索明细]
  reads: [Lead, Address]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: year_ago}
    to_date: {type: Date, default: today}
    territory: {type: Link, of: Territory}

Lost Opportunity:
  about: Opportunities that were lost, and the reasons given.
  aliases: [lost deals, 丢单分析]
  reads: [Opportunity]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: year_ago}
    to_date: {type: Date, default: today}
    territory: {type: Link, of: Territory}
