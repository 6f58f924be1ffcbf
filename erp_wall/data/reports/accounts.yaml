Profit and Loss Statement:
  about: Income, expenses and net profit by account, for a period.
  aliases: [P&L, income statement, net profit, 利润表, 损益表]
  reads: [GL Entry, Account]
  filters:
    company: {type: Link, of: Company}
    period_start_date: {type: Date, default: fiscal_year_start}
    period_end_date: {type: Date, default: today}
    periodicity: {type: Select, options: [Monthly, Quarterly, Half-Yearly, Yearly], default: Yearly}
    cost_center: {type: Link, of: Cost Center, many: true}
    project: {type: Link, of: Project, many: true}
    finance_book: {type: Link, of: Finance Book}
    accumulated_values: {type: Check}
  fixed: {filter_based_on: Date Range, include_default_book_entries: 1, selected_view: Report}

Balance Sheet:
  about: Assets, liabilities and equity at the end of a period.
  aliases: [financial position, net assets, 资产负债表]
  reads: [GL Entry, Account]
  filters:
    company: {type: Link, of: Company}
    period_start_date: {type: Date, default: fiscal_year_start}
    period_end_date: {type: Date, default: today}
    periodicity: {type: Select, options: [Monthly, Quarterly, Half-Yearly, Yearly], default: Yearly}
    cost_center: {type: Link, of: Cost Center, many: true}
    project: {type: Link, of: Project, many: true}
    finance_book: {type: Link, of: Finance Book}
  fixed:
    {filter_based_on: Date Range, include_default_book_entries: 1, selected_view: Report, accumulated_values: 1}

Cash Flow:
  about: Cash from operations, investing and financing, by the indirect method.
  aliases: [cash flow statement, 现金流量表]
  reads: [GL Entry, Account]
  filters:
    company: {type: Link, of: Company}
    period_start_date: {type: Date, default: fiscal_year_start}
    period_end_date: {type: Date, default: today}
    periodicity: {type: Select, options: [Monthly, Quarterly, Half-Yearly, Yearly], default: Yearly}
    cost_center: {type: Link, of: Cost Center, many: true}
    project: {type: Link, of: Project, many: true}
    finance_book: {type: Link, of: Finance Book}
  fixed: {filter_based_on: Date Range, include_default_book_entries: 1}

Trial Balance:
  about: Opening balance, debits, credits and closing balance of each account, within one fiscal year.
  aliases: [account balances, TB, 试算平衡表, 科目余额表]
  reads: [GL Entry, Account]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: fiscal_year_start}
    to_date: {type: Date, default: today}
    cost_center: {type: Link, of: Cost Center, many: true}
    project: {type: Link, of: Project, many: true}
    finance_book: {type: Link, of: Finance Book}
  fixed:
    {with_period_closing_entry_for_opening: 1, with_period_closing_entry_for_current_period: 1,
     include_default_book_entries: 1, show_net_values: 1, show_group_accounts: 1}
  fiscal_year: fiscal_year

General Ledger:
  about: Postings by voucher, with opening, running and closing balances.
  aliases: [account statement, statement of account, party ledger, 总账, 明细账, 对账单]
  reads: [GL Entry]
  borrows: {bill_no: [Purchase Invoice], party_name: [Customer, Supplier, Employee]}
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    account: {type: Link, of: Account, many: true}
    party_type: {type: Select, options: [Customer, Supplier, Employee, Shareholder]}
    party: {type: Link, by: party_type, many: true}
    voucher_no: {type: Data}
    cost_center: {type: Link, of: Cost Center, many: true}
    project: {type: Link, of: Project, many: true}
    finance_book: {type: Link, of: Finance Book}
  fixed: {categorize_by: Categorize by Voucher (Consolidated), include_default_book_entries: 1}

Accounts Receivable:
  about: Each unpaid customer invoice and advance on a date, with its age.
  aliases: [outstanding invoices, overdue invoices, 应收账款明细]
  reads: [Sales Invoice, Customer]
  filters:
    company: {type: Link, of: Company}
    report_date: {type: Date, default: today}
    party: {type: Link, of: Customer, many: true, field: customer}
    customer_group: {type: Link, of: Customer Group, many: true}
    ageing_based_on: {type: Select, options: [Posting Date, Due Date], default: Due Date}
  fixed: {party_type: Customer, calculate_ageing_with: Report Date, range: "30, 60, 90, 120"}

Accounts Receivable Summary:
  about: What each customer owes on a date, by age.
  aliases: [aged debtors, customer balances, receivables aging, 应收账龄, 应收汇总]
  reads: [Sales Invoice, Customer]
  filters:
    company: {type: Link, of: Company}
    report_date: {type: Date, default: today}
    party: {type: Link, of: Customer, many: true, field: customer}
    customer_group: {type: Link, of: Customer Group}
    ageing_based_on: {type: Select, options: [Posting Date, Due Date], default: Due Date}
  fixed: {party_type: Customer, calculate_ageing_with: Report Date, range: "30, 60, 90, 120"}

Accounts Payable:
  about: Each unpaid supplier bill and advance on a date, with its age.
  aliases: [outstanding bills, overdue bills, 应付账款明细]
  reads: [Purchase Invoice, Supplier]
  filters:
    company: {type: Link, of: Company}
    report_date: {type: Date, default: today}
    party: {type: Link, of: Supplier, many: true, field: supplier}
    supplier_group: {type: Link, of: Supplier Group}
    ageing_based_on: {type: Select, options: [Posting Date, Due Date], default: Due Date}
  fixed: {party_type: Supplier, calculate_ageing_with: Report Date, range: "30, 60, 90, 120"}

Accounts Payable Summary:
  about: What is owed to each supplier on a date, by age.
  aliases: [aged creditors, supplier balances, payables aging, 应付账龄, 应付汇总]
  reads: [Purchase Invoice, Supplier]
  filters:
    company: {type: Link, of: Company}
    report_date: {type: Date, default: today}
    party: {type: Link, of: Supplier, many: true, field: supplier}
    supplier_group: {type: Link, of: Supplier Group}
    ageing_based_on: {type: Select, options: [Posting Date, Due Date], default: Due Date}
  fixed: {party_type: Supplier, calculate_ageing_with: Report Date, range: "30, 60, 90, 120"}

Customer Ledger Summary:
  about: Each customer's opening balance, invoices, payments, credit notes and closing balance.
  aliases: [客户往来汇总]
  reads: [GL Entry, Sales Invoice, Customer]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    party: {type: Link, of: Customer, field: customer}
    customer_group: {type: Link, of: Customer Group}

Supplier Ledger Summary:
  about: Each supplier's opening balance, bills, payments, debit notes and closing balance.
  aliases: [供应商往来汇总]
  reads: [GL Entry, Purchase Invoice, Supplier]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    party: {type: Link, of: Supplier, field: supplier}
    supplier_group: {type: Link, of: Supplier Group}

Sales Register:
  about: Submitted sales invoices, with a column for each income and tax account.
  aliases: [sales day book, output tax, 销售台账]
  reads: [Sales Invoice]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    customer: {type: Link, of: Customer}
    customer_group: {type: Link, of: Customer Group}

Purchase Register:
  about: Submitted supplier bills, with a column for each expense and tax account.
  aliases: [purchase day book, input tax, 采购台账]
  reads: [Purchase Invoice]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    supplier: {type: Link, of: Supplier}
    supplier_group: {type: Link, of: Supplier Group}

Item-wise Sales Register:
  about: Submitted sales invoice lines, with quantity, rate and tax.
  aliases: [sales by item, 销售明细]
  reads: [Sales Invoice]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    customer: {type: Link, of: Customer}
    item_code: {type: Link, of: Item}
    item_group: {type: Link, of: Item Group}

Item-wise Purchase Register:
  about: Submitted supplier bill lines, with quantity, rate and tax.
  aliases: [purchases by item, 采购明细]
  reads: [Purchase Invoice]
  filters:
    company: {type: Link, of: Company}
    from_date: {type: Date, default: month_ago}
    to_date: {type: Date, default: today}
    supplier: {type: Link, of: Supplier}
    item_code: {type: Link, of: Item}
    item_group: {type: Link, of: Item Group}

Bank Reconciliation Statement:
  about: A bank account's payments and journals that have not cleared, against its ledger balance.
  aliases: [uncleared cheques, bank rec, 银行余额调节表]
  reads: [GL Entry, Journal Entry, Payment Entry]
  filters:
    company: {type: Link, of: Company}
    account: {type: Link, of: Account, required: true}
    report_date: {type: Date, default: today}

Fixed Asset Register:
  about: Each fixed asset in use or disposed of, with its cost, depreciation and book value.
  aliases: [asset list, net book value, 固定资产台账]
  reads: [Asset]
  borrows: {vendor_name: [Purchase Receipt, Purchase Invoice]}
  filters:
    company: {type: Link, of: Company}
    status: {type: Select, options: [In Location, Disposed], default: In Location}
    asset_category: {type: Link, of: Asset Category}
  fixed: {include_default_book_assets: 1}
