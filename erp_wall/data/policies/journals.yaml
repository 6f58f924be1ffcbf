# An entry is permitted if one policy takes every account on its side. docs/gate.md explains the roles.
money_paid_out:
  doctypes: [Journal Entry]
  needs: [money]
  debit: [expense, asset, fixed_asset, liability, payable, equity, tax, adjustment]
  credit: [money, liability, tax]

bill_settled_with_a_difference:
  doctypes: [Journal Entry]
  debit: [payable, adjustment]
  credit: [money, adjustment, tax]

money_received:
  doctypes: [Journal Entry]
  debit: [money, tax]
  credit: [income, receivable, asset, liability, equity, tax, adjustment]

takings_less_fees:
  doctypes: [Journal Entry]
  needs: [money]
  debit: [money, expense, tax, adjustment]
  credit: [income, receivable, tax]

transfer:
  doctypes: [Journal Entry]
  debit: [money, expense, adjustment]
  credit: [money, adjustment]

accrual:
  doctypes: [Journal Entry]
  debit: [expense, asset, fixed_asset, tax]
  credit: [liability, payable, asset, tax]

income_earned:
  doctypes: [Journal Entry]
  debit: [asset, receivable, liability]
  credit: [income, tax]

depreciation:
  doctypes: [Journal Entry]
  debit: [depreciation]
  credit: [accumulated_depreciation, fixed_asset]

expense_reclassified:
  doctypes: [Journal Entry]
  debit: [expense, asset, fixed_asset]
  credit: [expense]

income_reclassified_or_deferred:
  doctypes: [Journal Entry]
  debit: [income]
  credit: [income, liability]

tax_settled:
  doctypes: [Journal Entry]
  debit: [tax]
  credit: [tax, liability]

customer_refund:
  doctypes: [Journal Entry]
  debit: [receivable, income, tax]
  credit: [money]
  then: flag

refund_received:
  doctypes: [Journal Entry]
  debit: [money]
  credit: [payable, expense, tax]
  then: flag

accrual_released:
  doctypes: [Journal Entry]
  debit: [liability, payable]
  credit: [expense, tax]
  then: flag

offset_between_parties:
  doctypes: [Journal Entry]
  debit: [payable, receivable, liability]
  credit: [payable, receivable, liability, asset, tax]
  then: flag

write_off:
  doctypes: [Journal Entry]
  debit: [adjustment, payable]
  credit: [receivable, adjustment]
  then: flag

bad_debt:
  doctypes: [Journal Entry]
  when: {voucher_type: Write Off Entry}
  debit: [expense, liability, tax, adjustment]
  credit: [receivable]
  then: hold

credit_note:
  doctypes: [Journal Entry]
  when: {voucher_type: Credit Note}
  debit: [income, tax]
  credit: [receivable]
  then: flag

asset_disposal:
  doctypes: [Journal Entry]
  debit: [money, accumulated_depreciation, adjustment]
  credit: [fixed_asset, adjustment, tax]
  then: hold

change_in_equity:
  doctypes: [Journal Entry]
  debit: [equity]
  credit: [equity, liability, payable]
  then: hold

stock_valuation:
  doctypes: [Journal Entry]
  when: {voucher_type: Periodic Accounting Entry}
  debit: [stock, expense]
  credit: [stock, expense]
  then: hold

opening_balance:
  doctypes: [Journal Entry, Sales Invoice, Purchase Invoice, Stock Entry]
  when: {is_opening: "Yes"}
  debit: [any]
  credit: [any]
  then: hold
