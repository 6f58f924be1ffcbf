stock:
  description: Items, warehouses, receipts, deliveries, transfers, counts, batches and serial numbers.
  write_domains: [stock]
  write: [Note, ToDo]
  read:
    [Company, Country, Currency, File, Fiscal Year, Cost Center, Terms and Conditions, Project, Account,
     Address, Contact, Customer, Product Bundle, Purchase Order, Sales Order, Supplier, Work Order]
  reports:
    [Stock Balance, Stock Ledger, Stock Ageing, Stock Projected Qty, Batch-Wise Balance History,
     Requested Items to Order and Receive]
  metrics: [stock_value, stock_turnover, dead_stock, movers, serial_history]
  roles:
    [Delivery Manager, Delivery User, Fleet Manager, Fulfillment User, Item Manager, Quality Manager,
     Stock Manager, Stock User]
