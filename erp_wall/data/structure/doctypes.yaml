# Read-only to agents regardless of their cards, as is every Single doctype.
never_written:
  - Accounting Period
  - Authorization Rule
  - Auto Repeat
  - Bank Transaction
  - Company
  - Fiscal Year
  - Period Closing Voucher
  - Source Document
  - Stock Closing Entry
  - Subscription
  # These create or configure later postings that nobody confirms.
  - Asset
  - Asset Depreciation Schedule
  - Asset Shift Allocation
  - POS Closing Entry
  - POS Invoice Merge Log
  - Process Deferred Accounting
  - Process Payment Reconciliation
  - Process Period Closing Voucher
  - Process Subscription
  - Repost Accounting Ledger
  - Repost Item Valuation
  - Repost Payment Ledger
  - Subscription Plan
  # These send mail on a schedule.
  - Email Campaign
  - Email Digest
  - Process Statement Of Accounts
  # Ledgers, which only postings write.
  - Account Closing Balance
  - Advance Payment Ledger Entry
  - Bin
  - GL Entry
  - Payment Ledger Entry
  - Stock Closing Balance
  - Stock Ledger Entry

# Logs, caches, derived tables and round-robin counters. They are omitted from a write's effects.
bookkeeping:
  - Access Log
  - Activity Log
  - Advance Payment Ledger Entry
  - Assignment Rule
  - Bin
  - Comment
  - Deleted Document
  - DocShare
  - Document Follow
  - Document Naming Rule
  - Email Queue Recipient
  - Error Log
  - Item Wise Tax Detail
  - Milestone
  - Notification Log
  - Notification Settings
  - Payment Ledger Entry
  - Repost Item Valuation
  - Series
  - Tag Link
  - Version
  - View Log
  - Workflow Action
  - Workflow Action Permitted Role
