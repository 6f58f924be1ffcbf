secrets:
  - Currency Exchange Settings
  - Plaid Settings
code:
  - Cheque Print Template
  - Financial Report Template
internal:
  - Bank Clearance
  - Bank Reconciliation Tool
  - Bank Statement Import
  - Bisect Accounting Statements
  - Bisect Nodes
  - Bulk Transaction Log
  - Bulk Transaction Log Detail
  - Chart of Accounts Importer
  - Import Supplier Invoice
  - Ledger Merge
  - Opening Invoice Creation Tool
  - Payment Reconciliation
