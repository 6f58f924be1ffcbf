Stock Balance:
  about: Opening, incoming, outgoing and closing quantity and value, by item and warehouse.
  aliases: [stock on hand, inventory valuation, 库存余额, 收发存]
  reads: [Stock Ledger Entry, Item]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    item_code: {type: Link, of: Item, many: true}
    item_group: {type: Link, of: Item Group}
    warehouse: {type: Link, of: Warehouse, many: true}
    include_zero_stock_items: {type: Check}
  fixed: {valuation_field_type: Currency}

Stock Ledger:
  about: Each stock movement, with the running quantity and value.
  aliases: [stock card, item movements, 库存明细账, 出入库流水]
  reads: [Stock Ledger Entry, Item]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    item_code: {type: Link, of: Item, many: true}
    item_group: {type: Link, of: Item Group}
    warehouse: {type: Link, of: Warehouse, many: true}
    voucher_no: {type: Data}
  fixed: {valuation_field_type: Currency}

Stock Ageing:
  about: How long the stock on hand has been held, first in, first out.
  aliases: [inventory age, stock aging, 库龄]
  reads: [Stock Ledger Entry, Item]
  filters:
    company: {type: Link, of: Company}
    to_date: {type: Date, default: today}
    item_code: {type: Link, of: Item}
    warehouse: {type: Link, of: Warehouse}
    show_warehouse_wise_stock: {type: Check}
  fixed: {range: "30, 60, 90"}

Stock Projected Qty:
  about: Quantity on hand, ordered, reserved and projected, against the reorder level.
  aliases: [available stock, reorder, shortage, 预计库存, 可用量]
  reads: [Bin, Item]
  filters:
    company: {type: Link, of: Company}
    item_code: {type: Link, of: Item}
    item_group: {type: Link, of: Item Group}
    warehouse: {type: Link, of: Warehouse}

Batch-Wise Balance History:
  about: Opening, incoming, outgoing and closing quantity of each batch.
  aliases: [stock by batch, lot balance, 批次库存]
  reads: [Stock Ledger Entry, Batch]
  borrows: {item_name: [Item], description: [Item]}
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: fiscal_year_start}
    to_date: {type: Date, default: today}
    item_code: {type: Link, of: Item}
    warehouse: {type: Link, of: Warehouse}
    batch_no: {type: Link, of: Batch}
