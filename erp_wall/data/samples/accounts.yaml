Account/assets: {find: [{company: <Company>, is_group: 1, root_type: Asset}]}
Account/liabilities: {find: [{company: <Company>, is_group: 1, root_type: Liability}]}
Account/equities: {find: [{company: <Company>, is_group: 1, root_type: Equity}, {company: <Company>, is_group: 1, root_type: Liability}]}
Account/incomes: {find: [{company: <Company>, is_group: 1, root_type: Income}]}
Account/expenses: {find: [{company: <Company>, is_group: 1, root_type: Expense}]}
Account:
  values: {parent_account: <Account/expenses>}
  change: {account_type: Indirect Expense}
Account/bank: {values: {parent_account: <Account/assets>, account_type: Bank}}
Account/cash: {values: {parent_account: <Account/assets>, account_type: Cash}}
Account/tax: {values: {parent_account: <Account/liabilities>, account_type: Tax}}
Account/accrued: {values: {parent_account: <Account/liabilities>}}
Account/equity: {values: {parent_account: <Account/equities>, account_type: Equity}}
Account/income: {values: {parent_account: <Account/incomes>, account_type: Income Account}}
Account/freight: {values: {parent_account: <Account/expenses>, account_type: Expenses Included In Valuation}}
Account/budgeted: {values: {parent_account: <Account/expenses>}}

Cost Center/root: {find: [{company: <Company>, is_group: 1}]}
Cost Center:
  values: {parent_cost_center: <Cost Center/root>}
  change: {disabled: 1}
Currency: {find: [{name: <Company.default_currency>}]}
Currency/foreign: {find: [{name: ["!=", <Company.default_currency>], enabled: 1}]}
Currency Exchange:
  values: {date: <today-9000>, from_currency: <Currency/foreign>, to_currency: <Currency>, exchange_rate: 1.5}
  change: {exchange_rate: 1.6}
Fiscal Year: {find: [{year_start_date: ["<=", <today>], year_end_date: [">=", <today>], disabled: 0}]}

Bank: {}
Bank Account:
  values: {is_company_account: 1, company: <Company>, account: <fresh Account/bank>}
  change: {disabled: 1}
Bank Account/supplier: {values: {party_type: Supplier, party: <Supplier>}}
Bank Account Type: {values: {account_type: <new>}}
Bank Account Subtype: {values: {account_subtype: <new>}}
Bank Guarantee:
  values: {customer: <Customer>, amount: 500, validity: 30, bank: <Bank>, bank_guarantee_number: <new>, name_of_beneficiary: <new>}
Budget:
  values: {budget_against: Cost Center, cost_center: <Cost Center>, account: <fresh Account/budgeted>, budget_amount: 1200}
  change: {budget_amount: 2400}
Finance Book: {values: {finance_book_name: <new>}}
Item Tax Template:
  values: {taxes: [{tax_type: <Account/tax>, tax_rate: 5}]}
  change: {taxes: [{idx: 1, tax_rate: 6}]}
Mode of Payment:
  values: {type: Cash, accounts: [{company: <Company>, default_account: <Account/cash>}]}
  change: {type: General}
Monthly Distribution: {change: {fiscal_year: <Fiscal Year>}}
Payment Term: {values: {payment_term_name: <new>, invoice_portion: 100, credit_days: 30}}
Payment Terms Template:
  values: {template_name: <new>, terms: [{payment_term: <Payment Term>}]}
  change: {terms: [{idx: 1, credit_days: 45}]}
Sales Taxes and Charges Template:
  values: {taxes: [{charge_type: On Net Total, account_head: <Account/tax>, rate: 5}]}
  change: {taxes: [{idx: 1, rate: 6}]}
Purchase Taxes and Charges Template:
  values: {taxes: [{charge_type: On Net Total, account_head: <Account/tax>, rate: 5}]}
  change: {taxes: [{idx: 1, rate: 6}]}
Tax Rule:
  values: {customer: <fresh Customer>, company: <Company>, sales_tax_template: <Sales Taxes and Charges Template>}
Tax Withholding Category:
  values:
    rates: [{from_date: <today>, to_date: <today+30>, tax_withholding_rate: 2}]
    accounts: [{company: <Company>, account: <Account/tax>}]
Share Type: {}
Shareholder: {}
Share Transfer:
  values:
    {transfer_type: Issue, to_shareholder: <Shareholder>, share_type: <fresh Share Type>, from_no: 1, to_no: 10,
     no_of_shares: 10, rate: 5, equity_or_liability_account: <Account/equity>, asset_account: <Account/bank>}

Journal Entry:
  values: {accounts: [{account: <Account>, debit: 45}, {account: <Account/accrued>, credit: 45}]}
  evidence: [{basis: Rent for the month by the lease}]
  change: {user_remark: <new>}
Journal Entry Template:
  values: {voucher_type: Journal Entry, accounts: [{account: <Account>}]}
  change: {accounts: [{account: <Account/accrued>}]}

Sales Invoice:
  values: {customer: <Customer>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
  after: [Stock Entry/stock]
  change: {items: [{idx: 1, qty: 3}]}
Sales Invoice/with stock and tax:
  values:
    {customer: <Customer>, update_stock: 1, taxes_and_charges: <Sales Taxes and Charges Template>,
     payment_terms_template: <Payment Terms Template>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
  after: [Stock Entry/stock]
Sales Invoice/overdue:
  values: {customer: <Customer>, posting_date: <today-1>, due_date: <today-1>, items: [{item_code: <Item/service>, qty: 1, rate: 90}]}
Sales Invoice > Payment Entry:
  values: {paid_to: <Account/bank>, reference_no: <new>, reference_date: <today>}
Sales Order > Payment Entry:
  values: {paid_to: <Account/bank>, reference_no: <new>, reference_date: <today>}

Purchase Invoice:
  values: {supplier: <Supplier>, bill_no: <new>, items: [{item_code: <Item>, qty: 2, rate: 4}]}
  evidence: [{basis: Agreed by phone}]
  change: {items: [{idx: 1, qty: 3}]}
Purchase Invoice > Payment Entry:
  values: {paid_from: <Account/bank>, reference_no: <new>, reference_date: <today>}
Purchase Order > Payment Entry:
  values: {paid_from: <Account/bank>, reference_no: <new>, reference_date: <today>}
release_bill on Purchase Invoice: {source: hold_bill on Purchase Invoice}
hold_bill on Purchase Invoice: {args: {hold_comment: <new>, release_date: <today+9>}}

Payment Entry:
  values:
    {payment_type: Receive, party_type: Customer, party: <Customer>, paid_to: <Account/bank>, paid_amount: 30,
     reference_no: <new>, reference_date: <today>}
  evidence: [{basis: An advance that the customer announced}]
  change: {paid_amount: 35}
Payment Entry/transfer:
  values:
    {payment_type: Internal Transfer, paid_from: <Account/bank>, paid_to: <Account/cash>, paid_amount: 5,
     party_type: null, party: null,
     reference_no: <new>, reference_date: <today>}
  evidence: [{basis: Change for the till}]
Payment Entry/to a supplier:
  values:
    {payment_type: Pay, party_type: Supplier, party: <Supplier>, paid_from: <Bank Account.account>, paid_amount: 7,
     bank_account: <Bank Account>, party_bank_account: <Bank Account/supplier>, reference_no: <new>, reference_date: <today>}
  evidence: [{basis: A deposit that the supplier asked for}]
Payment Order:
  source: Payment Entry/to a supplier
  values: {company_bank_account: <Bank Account>}
  change: {posting_date: <today+1>}
Payment Request: {source: Purchase Order}
# Submitting these would send mail.
Sales Order > Payment Request: {draft: true}
Sales Invoice > Payment Request: {draft: true}
Payment Request > Payment Entry:
  values: {paid_from: <Account/bank>, reference_no: <new>, reference_date: <today>}
Unreconcile Payment:
  source: Sales Invoice > Payment Entry
Dunning Type: {values: {dunning_fee: 5, rate_of_interest: 8, income_account: <Account/income>, cost_center: <Cost Center>}, change: {dunning_fee: 6}}
Dunning:
  source: Sales Invoice/overdue
  values: {dunning_type: <Dunning Type>}
Dunning > Payment Entry:
  values: {paid_to: <Account/bank>, reference_no: <new>, reference_date: <today>}
