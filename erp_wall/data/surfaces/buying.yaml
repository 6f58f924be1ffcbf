buying:
  description: Suppliers, requests, quotations, purchase orders, receipts and bills.
  write_domains: [buying]
  write: [Address, Contact, Event, Material Request, Note, Purchase Invoice, Purchase Receipt, ToDo]
  read:
    [Company, Country, Currency, File, Fiscal Year, Cost Center, Terms and Conditions, UOM, Item,
     Item Group, Brand, Warehouse, Project, Account, Batch, Bin, Blanket Order, Currency Exchange, Incoterm,
     Item Price, Item Tax Template, Payment Term, Payment Terms Template, Price List,
     Purchase Taxes and Charges Template, Quality Inspection, Serial No, Serial and Batch Bundle,
     Source Document, Subcontracting BOM, Tax Category]
  method_keys: [update_order_items, set_order_status, hold_bill, release_bill]
  reports:
    [Purchase Order Analysis, Purchase Analytics, Item-wise Purchase History,
     Requested Items to Order and Receive, Supplier Quotation Comparison, Accounts Payable,
     Accounts Payable Summary, Purchase Register, Item-wise Purchase Register, Stock Projected Qty]
  metrics: [purchases, supplier_price_variance, payables_aging]
  roles: [Accounts User, Purchase Manager, Purchase Master Manager, Purchase User, Stock User]
