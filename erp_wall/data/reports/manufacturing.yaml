Work Order Summary:
  about: Work orders by the date they were made, with planned and produced quantity.
  aliases: [production status, 工单汇总, 生产进度]
  reads: [Work Order]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: year_ago}
    to_date: {type: Date, default: today}
    status: {type: Select, options: [Not Started, In Process, Completed, Stopped, Closed]}
    production_item: {type: Link, of: Item, many: true}
  fixed: {based_on: Creation Date, charts_based_on: Status, age: 0}

Work Order Consumed Materials:
  about: The materials required, transferred and consumed by each work order.
  aliases: [material usage, 工单耗料]
  reads: [Work Order]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    name: {type: Link, of: Work Order}
    production_item: {type: Link, of: Item}

Job Card Summary:
  about: Job cards with their operation, workstation, quantity and time taken.
  aliases: [shop floor progress, 工序汇总, 报工汇总]
  reads: [Job Card]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: fiscal_year_start}
    to_date: {type: Date, default: today}
    status: {type: Select, options: [Open, Work In Progress, Completed, On Hold]}
    work_order: {type: Link, of: Work Order, many: true}
    workstation: {type: Link, of: Workstation}

BOM Explorer:
  about: Every level of one bill of materials.
  aliases: [exploded BOM, multi-level BOM, 物料清单展开]
  reads: [BOM]
  filters:
    bom: {type: Link, of: BOM, required: true, field: name}
