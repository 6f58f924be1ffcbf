# The gate self-test's scenarios, on ERPNext's standard chart. `mistaken_for` is a wrong account that a policy permits.
rent_paid: {shape: bank_journal, debit: Office Rent, credit: Checking, party: Quay Estates, mistaken_for: Travel Expenses}
salaries_paid: {shape: bank_journal, debit: Salary, credit: Checking, party: Payroll run, mistaken_for: Office Rent}
bank_charges: {shape: bank_journal, debit: Bank Charges, credit: Checking, mistaken_for: Office Rent}
interest_received: {shape: bank_journal, debit: Checking, credit: Interest Income, party: Town Bank}
loan_repaid: {shape: bank_journal, debit: Secured Loans, credit: Checking, party: Town Loans}
payroll_accrued: {shape: recorded_journal, debit: Salary, credit: Payroll Payable, mistaken_for: Bank Charges}
utilities_accrued: {shape: stated_journal, debit: Utility Expenses, credit: Accrued Expenses}
depreciation: {shape: stated_journal, debit: Depreciation, credit: Accumulated Depreciation}
accrual_reversed: {shape: reversal, debit: Accrued Expenses, credit: Utility Expenses}
phone_bill:
  {shape: pdf_bill, debit: Telephone Expenses, credit: Creditors, party: Coast Telecom, tax_rate: 8,
   mistaken_for: Legal Expenses}
legal_bill:
  {shape: photo_bill, debit: Legal Expenses, credit: Creditors, party: Marsh Legal, tax_rate: 20,
   mistaken_for: Telephone Expenses}
order_part_billed:
  {shape: order_bill, debit: Office Maintenance Expenses, credit: Creditors, party: Bright Cleaning, tax_rate: 8}
supplier_paid: {shape: settlement, debit: Creditors, credit: Checking, party: Bright Cleaning}
customer_paid: {shape: settlement, debit: Checking, credit: Debtors, party: Dune Roofing}
part_payment: {shape: part_payment, debit: Checking, credit: Debtors, party: Elm Joinery}
customer_advance: {shape: advance, debit: Checking, credit: Debtors, party: Elm Joinery}
cash_banked: {shape: transfer, debit: Checking, credit: Cash}
order_invoiced: {shape: sale, debit: Debtors, credit: Service, party: Dune Roofing, tax_rate: 8}
