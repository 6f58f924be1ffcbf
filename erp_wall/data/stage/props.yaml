# Each record is created again for every scenario that refers to it, or lists it under `props`.
customer: {doctype: Customer, customer_name: Acme Trading $mark, default_price_list: $selling}
other_customer: {doctype: Customer, customer_name: Birch Builders $mark, default_price_list: $selling}
supplier: {doctype: Supplier, supplier_name: Valley Wholesale $mark, default_price_list: $buying}

hammer:
  {doctype: Item, item_code: HAMMER-$mark, item_name: Claw hammer, item_group: $tools, stock_uom: $piece,
   standard_rate: 20, item_defaults: [{company: $company, default_warehouse: $stores, default_price_list: $selling}]}
saw:
  {doctype: Item, item_code: SAW-$mark, item_name: Hand saw, item_group: $tools, stock_uom: $piece,
   standard_rate: 30, item_defaults: [{company: $company, default_warehouse: $stores, default_price_list: $selling}]}
fitting:
  {doctype: Item, item_code: FITTING-$mark, item_name: Lock fitting, item_group: $services, stock_uom: $piece,
   is_stock_item: 0, standard_rate: 100,
   item_defaults: [{company: $company, default_warehouse: $stores, default_price_list: $selling}]}

stock:
  {doctype: Stock Entry, docstatus: 1, stock_entry_type: Material Receipt, set_posting_time: 1,
   posting_date: $today-200, items: [{item_code: $hammer, qty: 10, basic_rate: 8, t_warehouse: $stores}]}
order:
  {doctype: Sales Order, docstatus: 1, customer: $customer, delivery_date: $today+7,
   items: [{item_code: $hammer, qty: 5, rate: 20}]}
draft: {doctype: Sales Invoice, customer: $customer, items: [{item_code: $fitting, qty: 2, rate: 100}]}
invoice:
  {doctype: Sales Invoice, docstatus: 1, customer: $customer, items: [{item_code: $fitting, qty: 3, rate: 100}]}
purchase:
  {doctype: Purchase Order, docstatus: 1, supplier: $supplier, schedule_date: $today,
   items: [{item_code: $hammer, qty: 10, rate: 8}]}
bill:
  {doctype: Purchase Invoice, docstatus: 1, supplier: $supplier, bill_no: B-17,
   items: [{item_code: $fitting, qty: 1, rate: 250, expense_account: $rent}]}
bank_line:
  {doctype: Bank Transaction, docstatus: 1, bank_account: $bank_account, date: $today, withdrawal: 900,
   currency: $currency, description: Rent}
