release_counter:
  description: Quotations at the counter.
  write: [Quotation]
  read: [Company, Customer, Item]
  method_keys: [release_unblock]
  reports: [Release Customers]
  metrics: [release_billed]
  roles: [Sales User]
