accounts:
  description: Invoices, bills, payments, journals, assets and the financial statements.
  write_domains: [accounts, assets]
  write: [Note, ToDo]
  read:
    [Company, Country, File, Terms and Conditions, UOM, Item, Item Group, Brand, Warehouse, Project,
     Address, Contact, Customer, Customer Group, Delivery Note, Item Price, POS Closing Entry, POS Invoice,
     Price List, Purchase Order, Purchase Receipt, Sales Order, Stock Ledger Entry, Supplier,
     Supplier Group, Territory]
  method_keys: [hold_bill, release_bill]
  reports:
    [Profit and Loss Statement, Balance Sheet, Cash Flow, Trial Balance, General Ledger,
     Accounts Receivable, Accounts Receivable Summary, Accounts Payable, Accounts Payable Summary,
     Customer Ledger Summary, Supplier Ledger Summary, Sales Register, Purchase Register,
     Item-wise Sales Register, Item-wise Purchase Register, Bank Reconciliation Statement,
     Fixed Asset Register, Sales Analytics, Purchase Analytics, Stock Balance]
  metrics:
    [revenue, gross_margin, stock_value, receivables_aging, payables_aging, expenses, purchases, payments,
     cash_position]
  roles: [Accounts Manager, Accounts User]
