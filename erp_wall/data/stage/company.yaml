# Records created in this order, once per run.
company:
  doctype: Company
  company_name: Exam $mark
  abbr: $mark
  default_currency: $currency
  # It has no taxes and no regional set-up, so the figures are the same on every site.
  country: Antarctica
  chart_of_accounts: Standard
  enable_perpetual_inventory: 1

this_year:
  {doctype: Fiscal Year, year: Exam $years.0.start $mark, year_start_date: $years.0.start,
   year_end_date: $years.0.end, companies: [{company: $company}]}
last_year:
  {doctype: Fiscal Year, year: Exam $years.1.start $mark, year_start_date: $years.1.start,
   year_end_date: $years.1.end, companies: [{company: $company}]}
year_before:
  {doctype: Fiscal Year, year: Exam $years.2.start $mark, year_start_date: $years.2.start,
   year_end_date: $years.2.end, companies: [{company: $company}]}

bank: {doctype: Account, account_name: Checking, parent_account: Bank Accounts - $mark, account_type: Bank}
rent: {doctype: Account, account_name: Shop Rent, parent_account: Indirect Expenses - $mark}
accrued: {doctype: Account, account_name: Accruals, parent_account: Current Liabilities - $mark}
town_bank: {doctype: Bank, bank_name: Town Bank $mark}
bank_account:
  {doctype: Bank Account, account_name: Checking, bank: $town_bank, account: $bank, is_company_account: 1, is_default: 1}

stores: {doctype: Warehouse, warehouse_name: Back Room, parent_warehouse: All Warehouses - $mark}
floor: {doctype: Warehouse, warehouse_name: Shop Floor, parent_warehouse: All Warehouses - $mark}
tools: {doctype: Item Group, item_group_name: Tools $mark}
services: {doctype: Item Group, item_group_name: Services $mark}
piece: {doctype: UOM, uom_name: Piece $mark, must_be_whole_number: 1}
selling: {doctype: Price List, price_list_name: Selling $mark, selling: 1, enabled: 1, currency: $currency}
buying: {doctype: Price List, price_list_name: Buying $mark, buying: 1, enabled: 1, currency: $currency}
