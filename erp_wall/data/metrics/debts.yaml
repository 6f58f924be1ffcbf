receivables_aging:
  description: What customers owe, and for how long.
  aliases:
    - $receivable
    - $receivable $aging|$late|$amount|$by|$top|balance|total
    - $customer $owe|$late|$aging|balance
    - $customer $owe|$late $amount|$top|$aging|invoice|pay|paid|money|款
    - owe_us|owe_me|owed_to_us|owed_to_me|are_we_owed|am_i_owed|we_are_owed|are_we_still_owed|we_are_still_owed|not_paid_us|欠我们|欠我|欠咱们
    - owe_us|owe_me|owed_to_us|are_we_owed|am_i_owed|欠我们|欠我 $amount|$top|who|what|谁
    - does owe
    - who_owes|who_still_owes|who_has_not_paid|who_is_late|who_is_behind|谁欠|谁还欠|谁还没付
    - invoice|发票|货款 $late|$owe|$aging
    - $amount|$money still|yet|waiting collect|receive|get_paid|be_paid
    - chase|uncollected|催款|催收|没收回|未收
    - $aging
  grain: A row for each {{ by }}
  time: as_of
  params:
    by: {type: choice, options: [customer, voucher]}
    customer: {type: link, doctype: Customer}
    based_on: {type: choice, options: [due_date, posting_date]}
  columns:
    {outstanding: money, not_due: money, days_0_30: money, days_31_60: money, days_61_90: money,
     days_91_120: money, over_120: money, of_which_credits: money, oldest_days: most}
  lists:
    accounts: "{{ books.accounts(\"account_type = 'Receivable'\") }}"
    revaluations: "{{ books.revaluations() }}"
    other_parties: SELECT DISTINCT party FROM {{ books.other_party_entries("Customer") }}
  sql: '{{ books.aging("customer", "Sales Invoice", customer) }}'
  order: -outstanding
  provisional: ["{{ books.pending_pos() }}"]
  notes:
    - From the payment ledger as it stood on that day. Days are counted from the {{ based_on | replace("_", " ") }}.
    - Advances and unused credit notes count as negative amounts, and are `of_which_credits`.
  consults: [Journal Entry]
  equals:
    - report: Accounts Receivable
      filters:
        {company: ":company", report_date: ":to_date", calculate_ageing_with: Report Date, ageing_based_on: Due Date,
         party_type: Customer}
      key: {customer: party}
      values:
        {outstanding: outstanding, not_due: range0, days_0_30: range1, days_31_60: range2, days_61_90: range3,
         days_91_120: range4, over_120: range5}
    - report: Trial Balance
      filters:
        {company: ":company", fiscal_year: ":fiscal_year", from_date: ":fiscal_year_start", to_date: ":to_date",
         include_default_book_entries: 1}
      only: {account: "{{ books.accounts(\"account_type = 'Receivable'\") }}"}
      values: {outstanding: closing_debit - closing_credit}

payables_aging:
  description: What is owed to suppliers, and for how long.
  aliases:
    - $payable
    - $payable $aging|$late|$amount|$by|$top|balance|total
    - $supplier $owe|$late|$aging|balance|due|到期
    - $supplier $owe|$late|due|to_pay|到期|要付 $amount|$top|$aging|invoice|bill|pay|paid|money|款
    - $supplier $owe|$late|due invoice|bill|pay|paid $amount|$top|$aging|$late|days
    - we_owe|i_owe|we_still_owe|i_still_owe|we_currently_owe|我们欠|我们还欠|我欠|我还欠|咱们欠
    - we_owe|i_owe|we_still_owe|我们欠|我们还欠 $amount|$top|who|what
    - bill|账单|purchase_invoice $late|$owe|due|$aging|to_pay
    - waiting their_money|their_payment|us_to_pay
    - need_to_pay|have_to_pay|have_not_we_paid|we_have_not_paid|要付|该付|待付
    - $aging
  grain: A row for each {{ by }}
  time: as_of
  params:
    by: {type: choice, options: [supplier, voucher]}
    supplier: {type: link, doctype: Supplier}
    based_on: {type: choice, options: [due_date, posting_date]}
  columns:
    {outstanding: money, not_due: money, days_0_30: money, days_31_60: money, days_61_90: money,
     days_91_120: money, over_120: money, of_which_credits: money, oldest_days: most}
  lists:
    accounts: "{{ books.accounts(\"account_type = 'Payable'\") }}"
    revaluations: "{{ books.revaluations() }}"
    other_parties: SELECT DISTINCT party FROM {{ books.other_party_entries("Supplier") }}
  sql: '{{ books.aging("supplier", "Purchase Invoice", supplier) }}'
  order: -outstanding
  notes:
    - From the payment ledger as it stood on that day. Days are counted from the {{ based_on | replace("_", " ") }}.
    - Advances and unused credit notes count as negative amounts, and are `of_which_credits`.
  consults: [Journal Entry]
  equals:
    - report: Accounts Payable
      filters:
        {company: ":company", report_date: ":to_date", calculate_ageing_with: Report Date, ageing_based_on: Due Date,
         party_type: Supplier}
      key: {supplier: party}
      values:
        {outstanding: outstanding, not_due: range0, days_0_30: range1, days_31_60: range2, days_61_90: range3,
         days_91_120: range4, over_120: range5}
    - report: Trial Balance
      filters:
        {company: ":company", fiscal_year: ":fiscal_year", from_date: ":fiscal_year_start", to_date: ":to_date",
         include_default_book_entries: 1}
      only: {account: "{{ books.accounts(\"account_type = 'Payable'\") }}"}
      values: {outstanding: closing_credit - closing_debit}
