selling:
  description: Leads, quotations, customer orders, deliveries and invoices.
  write_domains: [selling]
  write: [Address, Contact, Delivery Note, Event, Note, Sales Invoice, ToDo]
  read:
    [Company, Country, Currency, File, Fiscal Year, Cost Center, Terms and Conditions, UOM, Item,
     Item Group, Brand, Warehouse, Project, Batch, Bin, Currency Exchange, Incoterm, Item Price,
     Item Tax Template, Mode of Payment, Payment Term, Payment Terms Template, Price List,
     Sales Taxes and Charges Template, Salutation, Serial No, Serial and Batch Bundle, Tax Category,
     Account]
  method_keys: [update_order_items, set_order_status]
  reports:
    [Sales Order Analysis, Sales Analytics, Item-wise Sales History, Lead Details, Lost Opportunity,
     Accounts Receivable, Accounts Receivable Summary, Sales Register, Item-wise Sales Register,
     Stock Projected Qty]
  metrics: [revenue, movers, receivables_aging]
  roles: [Accounts User, Sales Manager, Sales Master Manager, Sales User, Stock User]
