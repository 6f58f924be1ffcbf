manufacturing:
  description: Bills of materials, production plans, work orders, job cards and quality.
  write_domains: [manufacturing, quality]
  write:
    [Batch, Material Request, Note, Pick List, Quality Inspection, Serial No, Serial and Batch Bundle,
     Stock Entry, ToDo]
  read:
    [Company, Country, Currency, File, Fiscal Year, Cost Center, Terms and Conditions, UOM, Item,
     Item Group, Brand, Warehouse, Project, Bin, Item Alternative, Quality Inspection Parameter,
     Quality Inspection Template, Sales Order, Stock Entry Type, Stock Ledger Entry]
  method_keys: [set_work_order_status]
  reports:
    [Work Order Summary, Work Order Consumed Materials, Job Card Summary, BOM Explorer, Stock Balance,
     Stock Projected Qty]
  metrics: [stock_value, serial_history]
  roles: [Manufacturing Manager, Manufacturing User, Quality Manager, Stock User]
