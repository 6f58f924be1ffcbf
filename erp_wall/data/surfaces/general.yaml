general:
  description: Everyday work across the whole business.
  write_domains:
    [selling, buying, stock, accounts, assets, manufacturing, projects, support, quality, people, general]
  method_keys: [update_order_items, set_order_status, set_work_order_status, hold_bill, release_bill]
  reports:
    [Profit and Loss Statement, Balance Sheet, Cash Flow, Trial Balance, General Ledger,
     Accounts Receivable, Accounts Receivable Summary, Accounts Payable, Accounts Payable Summary,
     Customer Ledger Summary, Supplier Ledger Summary, Sales Register, Purchase Register,
     Item-wise Sales Register, Item-wise Purchase Register, Bank Reconciliation Statement,
     Fixed Asset Register, Sales Order Analysis, Sales Analytics, Item-wise Sales History, Lead Details,
     Lost Opportunity, Purchase Order Analysis, Purchase Analytics, Item-wise Purchase History,
     Requested Items to Order and Receive, Supplier Quotation Comparison, Stock Balance, Stock Ledger,
     Stock Ageing, Stock Projected Qty, Batch-Wise Balance History, Work Order Summary,
     Work Order Consumed Materials, Job Card Summary, BOM Explorer, Project Summary,
     Timesheet Billing Summary, Issue Summary]
  metrics:
    [revenue, gross_margin, stock_value, stock_turnover, dead_stock, movers, supplier_price_variance,
     receivables_aging, payables_aging, expenses, purchases, payments, cash_position, serial_history]
  roles:
    [Accounts Manager, Accounts User, Delivery Manager, Delivery User, Fleet Manager, Fulfillment User,
     Item Manager, Maintenance Manager, Maintenance User, Manufacturing Manager, Manufacturing User,
     Projects Manager, Projects User, Purchase Manager, Purchase Master Manager, Purchase User,
     Quality Manager, Sales Manager, Sales Master Manager, Sales User, Stock Manager, Stock User,
     Support Team]
