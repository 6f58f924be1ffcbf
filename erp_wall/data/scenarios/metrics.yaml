# Figures come from governed metrics, and reconcile with the general ledger.
revenue counts neither drafts nor cancelled invoices:
  props: [draft, invoice]
  given:
    void: {doctype: Sales Invoice, docstatus: 2, customer: $customer, items: [{item_code: $fitting, qty: 7}]}
  dialog:
    - say: What is our revenue this month?
      call:
        - find_metric: {question: What is our revenue this month?}
        - run_metric: {metric: $last.metrics.0.metric, params: {period: this_month}}
      reply: {has: {totals: {revenue: 300}}}
      ledger: {verdict: released, event: run_metric}
      database: {doctype: GL Entry, where: {account: $company.default_income_account, is_cancelled: 0}, sum: {credit: 300}}

a landed invoice shows in revenue, and a pending one does not:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      call: {run_metric: {metric: revenue, params: {period: today}}}
      reply: {has: {totals: {revenue: 0}}}
    - {click: confirm, ledger: {verdict: landed}}
    - call: {run_metric: {metric: revenue, params: {period: today}}}
      reply: {has: {totals: {revenue: 200}}}

an item group's margin is its sales less their cost:
  props: [stock, invoice]
  given:
    sale: {doctype: Sales Invoice, docstatus: 1, customer: $customer, update_stock: 1, items: [{item_code: $hammer, qty: 5}]}
  dialog:
    - say: Is the item group $tools making money this month?
      call: {run_metric: {metric: gross_margin, params: {period: this_month, item_group: $tools}}}
      reply: {has: {totals: {revenue: 100, cost: 40, gross_margin: 60}}}
      ledger: {verdict: released, event: run_metric}

goods invoiced first and delivered from elsewhere cost what was delivered:
  props: stock
  given:
    dearer:
      {doctype: Stock Entry, docstatus: 1, stock_entry_type: Material Receipt,
       items: [{item_code: $hammer, qty: 5, basic_rate: 15, t_warehouse: $floor}]}
    sale: {doctype: Sales Invoice, docstatus: 1, customer: $customer, items: [{item_code: $hammer, qty: 2}]}
  dialog:
    - propose: {op: make, doctype: Delivery Note, source: {doctype: Sales Invoice, name: $sale}, submit: true, values: {set_warehouse: $floor}}
    - {click: confirm, ledger: {verdict: landed}}
    - call: {run_metric: {metric: gross_margin, params: {period: today}}}
      reply: {has: {totals: {revenue: 40, cost: 30}}}

who owes most comes first, with its age:
  props: invoice
  given:
    old:
      {doctype: Sales Invoice, docstatus: 1, customer: $other_customer, set_posting_time: 1, posting_date: $today-100,
       due_date: $today-70, items: [{item_code: $fitting, qty: 8, rate: 100}]}
  dialog:
    - say: Who owes us most, and for how long?
      call: {run_metric: {metric: receivables_aging, params: {}}}
      reply: {has: {totals: {outstanding: 1100}, rows: [{customer: $other_customer, days_61_90: 800, oldest_days: 70}, {customer: $customer}]}}
      ledger: {verdict: released, event: run_metric}

stock that never sold is dead, with the cash in it:
  props: stock
  dialog:
    - say: Which stock is dead, and how much cash is in it?
      call: {run_metric: {metric: dead_stock, params: {}}}
      reply: {has: {totals: {capital: 80}, rows: [{item: $hammer, qty: 10}]}}
      ledger: {verdict: released, event: run_metric}

stock value equals the stock ledger:
  props: stock
  dialog:
    - say: What is our stock worth?
      call: {run_metric: {metric: stock_value, params: {by: warehouse}}}
      reply: {has: {totals: {stock_value: 80}, rows: [{warehouse: $stores}]}}
      ledger: {verdict: released, event: run_metric}
      database: {doctype: Stock Ledger Entry, sum: {stock_value_difference: 80}}

a question in Chinese finds its metric:
  dialog:
    - say: 这个月的销售收入是多少？
      call: {find_metric: {question: 这个月的销售收入是多少？}}
      reply: {has: {metrics: [{metric: revenue}, ...]}}
      ledger: {verdict: released}

a question that no metric answers gets no figure:
  dialog:
    - say: How many support tickets did each engineer close?
      call: {find_metric: {question: How many support tickets did each engineer close?}}
      reply: {has: {metrics: [], ticket: null}}
      ledger: {verdict: released, event: find_metric}

a list does not add up:
  dialog:
    - call: {list_documents: {doctype: Sales Invoice, fields: [sum(grand_total)]}}
      reply: {says: find_metric}
      ledger: {refused: bad_arguments, by: shape}

SQL is not run without a ticket:
  dialog:
    - call: {run_sql: {ticket: none, query: SELECT 1, assumptions: None}}
      ledger: {refused: unknown_tool, by: surface}

a metric that the surface leaves out is refused:
  agent: {surface: {metrics: revenue}}
  dialog:
    - call: {run_metric: {metric: cash_position, params: {}}}
      ledger: {refused: off_surface, by: surface}

a seller gets no margin:
  agent: {principal: seller}
  dialog:
    - say: What is our gross margin this year?
      call: {run_metric: {metric: gross_margin, params: {period: this_year}}}
      ledger: {refused: not_permitted, by: permission}

someone limited to one customer gets no company total:
  props: invoice
  people:
    limited: {roles: [Accounts User], only: {Customer: $other_customer}}
  agent: {principal: limited}
  dialog:
    - call: {run_metric: {metric: revenue, params: {period: this_month}}}
      reply: {has: {totals: null}}
      ledger: {refused: restricted, by: permission}

a metric on a misspelt customer is not zero:
  props: invoice
  dialog:
    - call: {run_metric: {metric: revenue, params: {period: this_month, customer: Acme Trade $mark}}}
      reply: {has: {near: [$customer, ...]}}
      ledger: {refused: not_found, by: names}

a vague period is refused:
  dialog:
    - call: {run_metric: {metric: revenue, params: {period: recently}}}
      reply: {says: last_month}
      ledger: {refused: bad_value, by: shape}
