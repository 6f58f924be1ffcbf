release_salaries:
  doctypes: [Journal Entry]
  debit: [Salary - RA]
  credit: [liability]
  replaces: [accrual]
