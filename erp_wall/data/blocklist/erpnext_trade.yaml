code:
  - Supplier Scorecard Criteria
  - Supplier Scorecard Variable
internal:
  - Authorization Control
  - Quick Stock Balance
  - SMS Center
  - Transaction Deletion Record
