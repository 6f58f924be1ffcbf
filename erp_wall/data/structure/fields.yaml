# Lists of fields. A bare fieldname matches on every doctype, and doctype.field on one.

# Hidden on a new card, until an admin decides otherwise.
identifiers:
  [bank_account_no, bank_ac_no, iban, swift_number, branch_code, tax_id, company_tax_id, pan_no,
   passport_number, date_of_birth, license_number, national_id, social_security_number, ssn,
   fiscal_code, vat_number, tax_number, gstin, pan]

# Marked mandatory, but ERPNext fills them in from the party, the item or the company.
filled_in:
  [naming_series, company, currency, conversion_rate, selling_price_list, buying_price_list,
   price_list_currency, plc_conversion_rate, debit_to, credit_to, status, base_net_total,
   base_grand_total, grand_total, base_rate, base_amount, income_account, cost_center,
   conversion_factor, stock_uom, uom, transfer_qty, stock_qty, received_qty, posting_time,
   source_exchange_rate, target_exchange_rate, base_paid_amount, base_received_amount,
   paid_from_account_currency, paid_to_account_currency, item_name]

# Mandatory, but filled on this doctype by ERPNext or by the form defaults. Format: doctype.field.
filled_in_here:
  [Sales Invoice Item.rate, Purchase Invoice Item.rate, POS Invoice Item.rate, BOM Item.rate,
   Purchase Order Item.schedule_date, Material Request Item.schedule_date, Journal Entry.posting_date,
   Payment Entry.paid_from, Payment Entry.paid_to, Payment Entry.received_amount, Work Order.bom_no,
   Landed Cost Voucher.items, Sales Forecast Item.demand_qty]

# Not marked mandatory, but ERPNext refuses the document without them. Written doctype.field.
also_required:
  - Sales Order.delivery_date
  - Purchase Order.schedule_date
  - Material Request.schedule_date
  - Payment Entry.party_type
  - Payment Entry.party
  - Quotation.party_name
  - Sales Invoice Item.qty
  - POS Invoice Item.qty
  - Purchase Receipt Item.qty
  - Putaway Rule.capacity
  - Maintenance Visit.purposes
  - Asset Maintenance Task.assign_to

# Used only on insert, for example to create a party's contact or an item's price.
on_create:
  - Item.standard_rate
  - Item.opening_stock
  - Customer.mobile_no
  - Customer.email_id
  - Customer.first_name
  - Customer.last_name
  - Supplier.mobile_no
  - Supplier.email_id
  - Sales Forecast Item.item_code
  - Master Production Schedule Item.item_code

# Running balances and point-in-time values. Other transactions change them, so they are omitted from a
# write's effects. A Stock Reconciliation's current_qty is not listed, since the reconciliation would
# overwrite those transactions.
balances:
  [actual_qty, projected_qty, company_total_stock, actual_batch_qty, available_qty_at_warehouse,
   party_balance, paid_from_account_balance, paid_to_account_balance, account_balance, balance,
   current_stock, last_purchase_rate, total_monthly_sales,
   sales_monthly_history, transactions_annual_history, stock_queue, available_qty_at_source_warehouse,
   available_qty_at_wip_warehouse, qty_after_transaction, lft, rgt, old_parent, set_posting_time, overdue_days,
   Batch.batch_qty]

# Stock valuation. ERPNext calculates it on posting, so a preview can only estimate it.
costs:
  [incoming_rate, outgoing_rate, valuation_rate, gross_profit, basic_rate, basic_amount, avg_rate,
   stock_value_difference, total_incoming_value, total_outgoing_value, value_difference,
   current_valuation_rate, current_amount, amount_difference, sales_incoming_rate,
   Stock Entry.total_amount, Stock Entry Detail.amount, Stock Entry Detail.additional_cost,
   Serial and Batch Bundle.total_amount, Serial No.purchase_rate,
   Stock Reconciliation.difference_amount, Stock Reconciliation Item.amount]

# ERPNext runs these as Jinja templates. Their cards hide them; if an admin shows one, it takes plain text only.
templates:
  [Terms and Conditions.terms, Contract Template.contract_terms, Payment Request.message,
   Request for Quotation.subject, Request for Quotation.message_for_supplier, Request for Quotation.mfs_html,
   Dunning Letter Text.body_text, Dunning Letter Text.closing_text]
