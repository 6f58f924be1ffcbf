sale:
  doctypes: [Sales Invoice, POS Invoice, Delivery Note]
  debit: [receivable, money, expense, tax, adjustment]
  credit: [income, liability, receivable, fixed_asset, stock, tax, adjustment]

cost_recharged:
  doctypes: [Sales Invoice, POS Invoice]
  debit: [receivable, money, expense, income, tax, adjustment]
  credit: [income, expense, liability, receivable, stock, tax, adjustment]
  then: flag

purchase:
  doctypes: [Purchase Invoice, Purchase Receipt]
  debit: [expense, asset, liability, fixed_asset, stock, unbilled, payable, tax, adjustment]
  credit: [payable, money, unbilled, liability, expense, tax, adjustment]

receipt:
  doctypes: [Payment Entry]
  when: {payment_type: Receive}
  debit: [money, expense, tax, adjustment]
  credit: [receivable, payable, tax, adjustment]

payment:
  doctypes: [Payment Entry]
  when: {payment_type: Pay}
  debit: [payable, receivable, expense, tax, adjustment]
  credit: [money, income, liability, tax, adjustment]

internal_transfer:
  doctypes: [Payment Entry]
  when: {payment_type: Internal Transfer}
  debit: [money, expense, tax, adjustment]
  credit: [money, adjustment]

stock_movement:
  doctypes: [Stock Entry, Stock Reconciliation]
  debit: [stock, expense, asset, fixed_asset, temporary, adjustment]
  credit: [stock, expense, liability, temporary, adjustment]

landed_cost:
  doctypes: [Landed Cost Voucher]
  debit: [expense, asset, liability, tax, adjustment]
  credit: [expense, asset, liability, tax, adjustment]

cost_capitalised:
  doctypes: [Subcontracting Receipt, Asset Capitalization, Asset Repair]
  debit: [stock, expense, asset, fixed_asset, accumulated_depreciation, adjustment]
  credit: [stock, expense, asset, fixed_asset, liability, unbilled, adjustment]

asset_revalued:
  doctypes: [Asset Value Adjustment]
  debit: [expense, depreciation, accumulated_depreciation, equity, adjustment]
  credit: [income, expense, depreciation, accumulated_depreciation, equity, adjustment]

invoices_discounted:
  doctypes: [Invoice Discounting]
  debit: [receivable, asset]
  credit: [receivable, asset]
