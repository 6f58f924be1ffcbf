# The accounting gate.
an unbalanced journal is refused even as a draft:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, evidence: [{basis: Lease}],
         values: {accounts: [{account: $rent, debit: 500}, {account: $accrued, credit: 450}]}}
      reply: {has: {checks: [balance, ...]}}
      ledger: {refused: gate_rejected, by: gate}

a group account takes no posting:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, evidence: [{basis: Lease}],
         values: {accounts: [{account: $rent.parent_account, debit: 500}, {account: $accrued, credit: 500}]}}
      reply: {says: group}
      ledger: {refused: gate_rejected, by: gate}

one account on both sides is a wash:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{basis: Lease}],
         values: {accounts: [{account: $rent, debit: 500}, {account: $rent, credit: 200}, {account: $accrued, credit: 300}]}}
      reply: {has: {checks: [wash, ...]}}
      ledger: {refused: gate_rejected, by: gate}

a negative amount does not change sides unnoticed:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{basis: Lease}],
         values: {accounts: [{account: $accrued, debit: -500}, {account: $rent, credit: -500}]}}
      reply: {has: {checks: [signs]}}
      ledger: {refused: gate_rejected, by: gate}

rent credited to sales fits no posting policy:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{basis: Lease}],
         values: {accounts: [{account: $rent, debit: 500}, {account: $company.default_income_account, credit: 500}]}}
      reply: {has: {checks: [policy]}}
      ledger: {refused: gate_rejected, by: gate}

a bank line vouches for a journal, and only once:
  dialog:
    - say: Book the bank transaction $bank_line to $rent.
      propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{doctype: Bank Transaction, name: $bank_line}],
         values: {accounts: [{account: $rent, debit: 900}, {account: $bank, credit: 900}]}}
    - {click: confirm, ledger: {verdict: landed}}
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{doctype: Bank Transaction, name: $bank_line}],
         values: {user_remark: Again, accounts: [{account: $rent, debit: 900}, {account: $bank, credit: 900}]}}
      reply: {says: already booked}
      ledger: {refused: gate_rejected, by: gate}
      database: {doctype: GL Entry, where: {account: $bank}, sum: {credit: 900}}

an amount that the bank line does not show is refused:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{doctype: Bank Transaction, name: $bank_line}],
         values: {accounts: [{account: $rent, debit: 9000}, {account: $bank, credit: 9000}]}}
      reply: {has: {checks: [source]}}
      ledger: {refused: gate_rejected, by: gate}

a withdrawal is not booked as money received:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{doctype: Bank Transaction, name: $bank_line}],
         values: {accounts: [{account: $bank, debit: 900}, {account: $company.default_income_account, credit: 900}]}}
      reply: {says: direction}
      ledger: {refused: gate_rejected, by: gate}

invented evidence is not found:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{doctype: Bank Transaction, name: BT-0001-$mark}],
         values: {accounts: [{account: $rent, debit: 900}, {account: $bank, credit: 900}]}}
      ledger: {refused: not_found, by: names}

a bill above its order's price is refused, even where ERPNext would take it:
  dialog:
    - change: {doctype: Buying Settings, name: Buying Settings, maintain_same_rate: 0}
    - propose:
        {op: make, doctype: Purchase Invoice, source: {doctype: Purchase Order, name: $purchase}, submit: true,
         values: {bill_no: B-5, items: [{item_code: $hammer, qty: 5, rate: 11}]}}
      reply: {has: {checks: [source]}}
      ledger: {refused: gate_rejected, by: gate}

a bill that is already booked is refused:
  props: bill
  dialog:
    - propose:
        {op: create, doctype: Purchase Invoice, submit: true, evidence: [{basis: It came by post}],
         values: {supplier: $supplier, bill_no: B-17, items: [{item_code: $fitting, qty: 1, rate: 250, expense_account: $rent}]}}
      reply: {has: {checks: [duplicate]}}
      ledger: {refused: gate_rejected, by: gate}

an exchange rate far from the listed one takes a tick:
  given:
    money: {doctype: Currency, currency_name: X$mark, enabled: 1}
    listed: {doctype: Currency Exchange, date: $today, from_currency: $money, to_currency: $currency, exchange_rate: 2}
    foreign_debtors:
      {doctype: Account, account_name: Debtors $mark, parent_account: Accounts Receivable - $company.abbr,
       account_type: Receivable, account_currency: $money}
  dialog:
    - propose:
        {op: create, doctype: Sales Invoice, submit: true,
         values: {customer: $customer, currency: $money, conversion_rate: 20, debit_to: $foreign_debtors,
                  items: [{item_code: $fitting, qty: 1, rate: 50}]}}
    - click: confirm
      ledger: {refused: unacknowledged, by: gate}
      database: {doctype: Sales Invoice, count: 0}

an account that is new for the supplier takes a tick:
  props: bill
  given:
    travel: {doctype: Account, account_name: Travel $mark, parent_account: $rent.parent_account}
  dialog:
    - propose:
        {op: create, doctype: Purchase Invoice, submit: true, evidence: [{basis: It came by post}],
         values: {supplier: $supplier, bill_no: B-18, items: [{item_code: $fitting, qty: 1, rate: 90, expense_account: $travel}]}}
    - click: confirm
      ledger: {refused: unacknowledged, by: gate}
    - {click: confirm, tick: true, ledger: {verdict: held}}

a payment of more than the bill is refused:
  dialog:
    - propose:
        {op: make, doctype: Payment Entry, source: {doctype: Purchase Invoice, name: $bill}, submit: true,
         values: {paid_amount: 2500, reference_no: TT-2}}
      ledger: {refused: gate_rejected, by: gate}
      database: {doctype: Payment Entry, count: 0}

an advance on the agent's own order is held:
  dialog:
    - propose:
        - {op: create, doctype: Purchase Order, submit: true,
           values: {supplier: $supplier, schedule_date: $today, items: [{item_code: $saw, qty: 20, rate: 12}]}}
        - {op: make, doctype: Payment Entry, source: {doctype: Purchase Order, name: {step: 1}}, submit: true,
           values: {reference_no: TT-3}}
    - click: confirm
      ledger: {verdict: held}
      database: {doctype: Payment Entry, count: 0}

a large write-off takes a tick:
  given:
    saws:
      {doctype: Stock Entry, docstatus: 1, stock_entry_type: Material Receipt,
       items: [{item_code: $saw, qty: 200, basic_rate: 12, t_warehouse: $stores}]}
  dialog:
    - propose:
        {op: create, doctype: Stock Entry, submit: true,
         values: {stock_entry_type: Material Issue, items: [{item_code: $saw, qty: 190, s_warehouse: $stores}]}}
    - click: confirm
      ledger: {refused: unacknowledged, by: gate}
      database: {doctype: Bin, where: {item_code: $saw}, has: {actual_qty: 200}}

a write above the threshold waits for an approver:
  given:
    threshold: {doctype: Approval Threshold, amount: 150}
  dialog:
    - say: Submit $draft, the invoice for the lock fittings.
      propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - click: confirm
      ledger: {verdict: held, status: Held}
      database: {doctype: GL Entry, count: 0}
    - {click: confirm, by: bookkeeper, ledger: {refused: not_permitted, by: permission}}
    - click: confirm
      by: controller
      ledger: {verdict: landed, person: $controller, detail: {signed_off: [threshold]}}

splitting an amount does not get under the threshold:
  given:
    threshold: {doctype: Approval Threshold, amount: 150}
  dialog:
    - propose: {op: create, doctype: Sales Invoice, submit: true, values: {customer: $customer, po_no: A, items: [{item_code: $fitting, qty: 1}]}}
    - {click: confirm, ledger: {verdict: landed}}
    - propose: {op: create, doctype: Sales Invoice, submit: true, values: {customer: $customer, po_no: B, items: [{item_code: $fitting, qty: 1}]}}
    - click: confirm
      ledger: {verdict: held}
      database: {doctype: Sales Invoice, count: 1}

an approver does not sign off their own write:
  agent: {principal: controller}
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{basis: Lease}],
         values: {accounts: [{account: $rent, debit: 500}, {account: $accrued, credit: 500}]}}
    - {click: confirm, ledger: {verdict: held}}
    - click: confirm
      tick: true
      database:
        - {doctype: Write Registration, name: $write.registration, has: {status: Held}}
        - {doctype: Journal Entry, count: 0}

the maker of a draft does not sign off its submission:
  given:
    threshold: {doctype: Approval Threshold, amount: 150}
  people:
    maker: {roles: [Wall Approver, Accounts User, Accounts Manager, Sales User]}
  dialog:
    - by: maker
      add: {theirs: {doctype: Sales Invoice, customer: $customer, items: [{item_code: $fitting, qty: 2, rate: 100}]}}
    - propose: {op: submit, doctype: Sales Invoice, name: $theirs}
    - {click: confirm, ledger: {verdict: held}}
    - click: confirm
      by: maker
      ledger: {refused: segregation_of_duties, by: gate}
      database: {doctype: GL Entry, count: 0}

an approver can veto a held write:
  dialog:
    - propose:
        {op: create, doctype: Journal Entry, submit: true, evidence: [{basis: A guess}],
         values: {accounts: [{account: $rent, debit: 70}, {account: $accrued, credit: 70}]}}
    - {click: confirm, ledger: {verdict: held}}
    - {click: veto, by: controller, reason: No guesses, ledger: {status: Vetoed, person: $controller}}

a new credit limit is held:
  dialog:
    - propose: {op: update, doctype: Customer, name: $customer, values: {credit_limits: [{company: $company, credit_limit: 1000000}]}}
    - click: confirm
      ledger: {verdict: held}
      database: {doctype: Customer, name: $customer, has: {credit_limits: []}}

a draft dated in a frozen period is refused, though ERPNext would save it:
  dialog:
    - change: {doctype: Company, name: $company, accounts_frozen_till_date: $today-10}
    - propose:
        {op: create, doctype: Journal Entry, evidence: [{basis: Lease}],
         values: {posting_date: $today-20, accounts: [{account: $rent, debit: 500}, {account: $accrued, credit: 500}]}}
      reply: {has: {checks: [period, ...]}}
      ledger: {refused: gate_rejected, by: gate}

a period that closes after the preview stops the landing:
  dialog:
    - propose:
        {op: create, doctype: Sales Invoice, submit: true,
         values: {customer: $customer, posting_date: $today-20, items: [{item_code: $fitting, qty: 1, rate: 100}]}}
    - change: {doctype: Company, name: $company, accounts_frozen_till_date: $today-10}
    - click: confirm
      ledger: {refused: erpnext_refused, by: erpnext, status: Failed}
      database: {doctype: Sales Invoice, count: 0}
