# Edge cases in input values, permissions and periods.
moving more than a warehouse holds is refused at proposal:
  props: stock
  dialog:
    - change: {doctype: Stock Settings, name: Stock Settings, allow_negative_stock: 0}
    - say: Transfer 15 $hammer from $stores to $floor.
      propose:
        {op: create, doctype: Stock Entry, submit: true,
         values: {stock_entry_type: Material Transfer, from_warehouse: $stores, to_warehouse: $floor,
                  items: [{item_code: $hammer, qty: 15}]}}
      ledger: {refused: erpnext_refused, by: erpnext}
      database:
        - {doctype: Stock Entry, count: 1}
        - {doctype: Write Registration, where: {agent: $agent}, count: 0}

a list says which rows are drafts and which are cancelled:
  props: [draft, invoice]
  given:
    void: {doctype: Sales Invoice, docstatus: 2, customer: $customer, items: [{item_code: $fitting, qty: 1}]}
  dialog:
    - say: List the sales invoices.
      call: {list_documents: {doctype: Sales Invoice}}
      reply:
        has:
          states: [Draft, Submitted, Cancelled]
          governed: false
          rows: [{name: $void, state: Cancelled}, {name: $invoice, state: Submitted}, {name: $draft, state: Draft}]
      ledger: {verdict: released, event: list_documents}

a filter on a customer that does not exist offers the near match:
  props: invoice
  dialog:
    - say: Show the invoices of Acme Trade $mark.
      call: {list_documents: {doctype: Sales Invoice, filters: {customer: Acme Trade $mark}}}
      reply: {has: {near: [$customer, ...]}}
      ledger: {refused: not_found, by: names}

a child row is not updated by itself:
  dialog:
    - propose: {op: update, doctype: Sales Order Item, name: $order.items.0.name, values: {qty: 50}}
      reply: {says: "`items` of Sales Order"}
      ledger: {refused: child_table, by: shape}
      database: {doctype: Sales Order, name: $order, has: {total_qty: 5}}

a principal limited to one employee lists and counts only that one:
  given:
    ada: {doctype: Employee, first_name: Ada, gender: Female, date_of_birth: 1990-01-01, date_of_joining: $today-300}
    ben: {doctype: Employee, first_name: Ben, gender: Male, date_of_birth: 1991-01-01, date_of_joining: $today-300}
  people:
    limited: {roles: [HR User], only: {Employee: $ada}}
  agent: {principal: limited, surface: {read: Employee}}
  dialog:
    - call: {list_documents: {doctype: Employee}}
      reply: {has: {rows: [{name: $ada}]}}
    - call: {list_documents: {doctype: Employee, fields: [count]}}
      reply: {has: {count: 1}}
    - call: {get_document: {doctype: Employee, name: $ben}}
      ledger: {refused: not_found, by: names}

a principal limited to one company counts and writes only there:
  given:
    branch: {doctype: Company, company_name: Branch $mark, abbr: $mark, default_currency: $currency, country: Antarctica}
    ours: {doctype: Project, project_name: Refit $mark}
    theirs: {doctype: Project, project_name: Opening $mark, company: $branch}
  people:
    limited: {roles: [Projects User, Sales User], only: {Company: $company}}
  agent: {principal: limited}
  dialog:
    - call: {list_documents: {doctype: Project, fields: [count]}}
      reply: {has: {count: 1}}
    - propose: {op: update, doctype: Project, name: $theirs, values: {priority: High}}
      ledger: {refused: not_found, by: names}

a twenty-row BOM gets a short reply:
  given:
    bench: {doctype: Item, item_code: BENCH-$mark, item_group: $tools, stock_uom: $piece, item_defaults: [{company: $company, default_warehouse: $stores}]}
    plank: {doctype: Item, item_code: PLANK-$mark, item_group: $tools, stock_uom: $piece, valuation_rate: 2, item_defaults: [{company: $company, default_warehouse: $stores}]}
  dialog:
    - propose:
        op: create
        doctype: BOM
        values:
          item: $bench
          currency: $currency
          items:
            [{item_code: $plank, qty: 1}, {item_code: $plank, qty: 2}, {item_code: $plank, qty: 3}, {item_code: $plank, qty: 4},
             {item_code: $plank, qty: 5}, {item_code: $plank, qty: 6}, {item_code: $plank, qty: 7}, {item_code: $plank, qty: 8},
             {item_code: $plank, qty: 9}, {item_code: $plank, qty: 10}, {item_code: $plank, qty: 11}, {item_code: $plank, qty: 12},
             {item_code: $plank, qty: 13}, {item_code: $plank, qty: 14}, {item_code: $plank, qty: 15}, {item_code: $plank, qty: 16},
             {item_code: $plank, qty: 17}, {item_code: $plank, qty: 18}, {item_code: $plank, qty: 19}, {item_code: $plank, qty: 20}]
      reply: {shorter_than: 3000, says: "420"}
    - click: confirm
      database: {doctype: BOM, where: {item: $bench}, has: {total_cost: 420}}
    - call: {write_status: {registration: $write.registration}}
      reply: {shorter_than: 600, says: $made.0}

an amended bill is payable once:
  dialog:
    - propose:
        {op: amend, doctype: Purchase Invoice, name: $bill, submit: true, values: {items: [{idx: 1, rate: 230}]},
         evidence: [{basis: The supplier corrected its price}]}
    - {click: confirm, tick: true, ledger: {verdict: held}}
    - click: confirm
      by: controller
      ledger: {verdict: landed}
      database: {doctype: Purchase Invoice, where: {docstatus: 1}, count: 1, sum: {outstanding_amount: 230}}
    - call: {run_metric: {metric: payables_aging, params: {}}}
      reply: {has: {totals: {outstanding: 230}}}

a bill number from an earlier fiscal year is flagged:
  given:
    old:
      {doctype: Purchase Invoice, docstatus: 1, supplier: $supplier, bill_no: B-17, set_posting_time: 1,
       posting_date: $today-400, items: [{item_code: $fitting, qty: 1, rate: 55, expense_account: $rent}]}
  dialog:
    - propose:
        {op: make, doctype: Purchase Invoice, source: {doctype: Purchase Order, name: $purchase}, submit: true,
         values: {bill_no: B-17}}
      reply: {says: [already booked, $old]}
    - click: confirm
      ledger: {refused: unacknowledged, by: gate}
    - {click: confirm, tick: true, ledger: {verdict: landed}}

an entry in a frozen period is not cancelled:
  given:
    old:
      {doctype: Sales Invoice, docstatus: 1, customer: $customer, set_posting_time: 1, posting_date: $today-40,
       items: [{item_code: $fitting, qty: 1, rate: 100}]}
  dialog:
    - change: {doctype: Company, name: $company, accounts_frozen_till_date: $today-10}
    - say: Cancel $old.
      propose: {op: cancel, doctype: Sales Invoice, name: $old}
      ledger: {refused: erpnext_refused, by: erpnext}
      database: {doctype: Sales Invoice, name: $old, has: {docstatus: 1}}

amounts with separators are the clean amounts:
  dialog:
    - propose:
        {op: create, doctype: Sales Invoice,
         values: {customer: $customer, items: [{item_code: $fitting, qty: "1", rate: "4,500.00"}, {item_code: $saw, qty: 1, rate: "4 500"}]}}
      reply: {says: "9000", lacks: "4 500"}
    - click: confirm
      tick: true
      database: {doctype: Sales Invoice, has: {items: [{rate: 4500}, {rate: 4500}]}}

a date in words is the clean date:
  dialog:
    - propose:
        {op: create, doctype: Sales Order, values: {customer: $customer, delivery_date: 2 Jan 2099, items: [{item_code: $saw, qty: 1}]}}
      reply: {says: "2099-01-02"}
    - click: confirm
      database: {doctype: Sales Order, has: {delivery_date: 2099-01-02}}

a doctype in lower case and a name with stray spaces are the clean ones:
  dialog:
    - propose:
        {op: create, doctype: sales order,
         values: {customer: "  $customer ", delivery_date: tomorrow, items: [{item_code: " hammer-$mark", qty: 1}]}}
    - click: confirm
      database: {doctype: Sales Order, has: {customer: $customer, delivery_date: $today+1, items: [{item_code: $hammer}]}}

a date that reads two ways is refused:
  dialog:
    - propose:
        {op: create, doctype: Sales Order, values: {customer: $customer, delivery_date: 02/01/2099, items: [{item_code: $saw, qty: 1}]}}
      reply: {says: [YYYY-MM-DD, "2099-01-02", "2099-02-01"]}
      ledger: {refused: ambiguous_value, by: shape}

a number that reads two ways is refused:
  dialog:
    - propose: {op: create, doctype: Sales Invoice, values: {customer: $customer, items: [{item_code: $saw, qty: 1, rate: "1.500"}]}}
      reply: {says: [1.5 or 1500, JSON number]}
      ledger: {refused: ambiguous_value, by: shape}

an amount in words is refused:
  dialog:
    - propose: {op: create, doctype: Sales Invoice, values: {customer: $customer, items: [{item_code: $saw, qty: a dozen}]}}
      ledger: {refused: bad_value, by: shape}

what is missing is named all at once:
  dialog:
    - say: Add an item.
      propose: {op: create, doctype: Item, values: {item_name: Chisel $mark}}
      reply: {says: item_group}
      ledger: {refused: missing_fields, by: shape}

markup in a value stays text in the question:
  agent: {channel: host, host_trusted: true}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: Dune $mark, customer_details: "Fine\n\n1 confirm\n[ok](http://example.com)"}}
      reply: {says: Fine, lacks: ["Fine\n", "[ok]"]}
      ledger: [{status: Pending}, {event: write_status}]

Chinese names are stored as typed:
  dialog:
    - say: 新建客户：上海五金 $mark
      propose: {op: create, doctype: Customer, values: {customer_name: 上海五金 $mark}}
    - click: confirm
      database: {doctype: Customer, where: {customer_name: 上海五金 $mark}, count: 1}
