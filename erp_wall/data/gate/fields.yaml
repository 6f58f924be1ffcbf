# Setting or changing one of these on a master is held, as is any link to an Account or a Bank Account.
guarded:
  [bank_account_no, bank_ac_no, iban, swift_number, branch_code, bank_name, credit_limit,
   bypass_credit_limit_check, is_frozen, freeze_account, Customer Credit Limit.company, Party Account.company,
   Bank Account.account_name, Bank Account.bank, Bank Account.party, Bank Account.party_type,
   Bank Account.is_default, Bank Account.is_company_account, Bank Account.disabled]

# Held only when changed on an existing record, since a new account needs these values.
guarded_once_made: [Account.parent_account, Account.account_type, Account.root_type]

# Findings quote these fields. A viewer from whom one is hidden sees only the outcome.
quoted:
  [grand_total, base_grand_total, net_total, total_taxes_and_charges, paid_amount, received_amount, accounts,
   items, rate, amount, net_amount, income_account, expense_account, account, debit, credit, deposit,
   withdrawal, party, supplier, customer, bill_no, date, posting_date, unallocated_amount]

# The Company fields that name accounts for differences.
differences:
  [write_off_account, round_off_account, exchange_gain_loss_account, unrealized_exchange_gain_loss_account,
   default_discount_account, disposal_account]
