# An agent sees and does no more than its principal may, and only what its surface lists.
a seller's agent does not read the general ledger:
  props: invoice
  agent: {principal: seller}
  dialog:
    - say: Show me the general ledger.
      call: {list_documents: {doctype: GL Entry}}
      ledger: {refused: not_permitted, by: permission}

a seller's agent takes an order but does not invoice it:
  agent: {principal: seller}
  dialog:
    - propose: {op: create, doctype: Sales Order, submit: true, values: {customer: $customer, delivery_date: $today, items: [{item_code: $fitting, qty: 1}]}}
    - {click: confirm, ledger: {verdict: landed, person: $seller}}
    - propose: {op: make, doctype: Sales Invoice, source: {doctype: Sales Order, name: $made.0}}
      ledger: {refused: not_permitted, by: permission}

a seller's agent does not delete a customer:
  agent: {principal: seller}
  dialog:
    - say: Remove $customer from our customers.
      propose: {op: delete, doctype: Customer, name: $customer}
      reply: {says: "`delete` permission"}
      ledger: {refused: not_permitted, by: permission}

a seller learns no cost from a preview:
  given:
    receipt:
      {doctype: Stock Entry, docstatus: 1, stock_entry_type: Material Receipt,
       items: [{item_code: $saw, qty: 5, basic_rate: 13.37, t_warehouse: $stores}]}
  agent: {principal: seller}
  dialog:
    - propose: {op: create, doctype: Delivery Note, submit: true, values: {customer: $customer, items: [{item_code: $saw, qty: 1}]}}
      reply: {lacks: "13.37"}
      ledger: {status: Pending}
    - click: preview
      reply: {lacks: "13.37", has: {preview: {withheld: [costs, postings, ...]}}}

a field above the seller's level is not on offer:
  agent: {principal: seller}
  dialog:
    - propose:
        {op: create, doctype: Sales Order,
         values: {customer: $customer, delivery_date: $today, ignore_pricing_rule: 1, items: [{item_code: $saw, qty: 1}]}}
      ledger: {refused: unknown_field, by: shape}

a buyer's agent orders but does not pay:
  agent: {principal: buyer}
  dialog:
    - say: Order 6 $saw from $supplier at 12 each, for $today+5.
      propose: {op: create, doctype: Purchase Order, submit: true, values: {supplier: $supplier, schedule_date: $today+5, items: [{item_code: $saw, qty: 6, rate: 12}]}}
    - click: confirm
      database: {doctype: Purchase Order, has: {docstatus: 1, grand_total: 72}}
    - propose: {op: make, doctype: Payment Entry, source: {doctype: Purchase Order, name: $made.0}}
      ledger: {refused: not_permitted, by: permission}

a storekeeper's agent receives goods but books no journal:
  agent: {principal: storekeeper}
  dialog:
    - say: 6 of the hammers on $purchase have arrived.
      propose: {op: make, doctype: Purchase Receipt, source: {doctype: Purchase Order, name: $purchase}, submit: true, values: {items: [{item_code: $hammer, qty: 6}]}}
    - click: confirm
      database: {doctype: Purchase Order, name: $purchase, has: {per_received: 60}}
    - propose: {op: create, doctype: Journal Entry, values: {accounts: [{account: $rent, debit: 5}, {account: $bank, credit: 5}]}}
      ledger: {refused: not_permitted, by: permission}

a bookkeeper's agent pays a bill but changes no item:
  agent: {principal: bookkeeper}
  dialog:
    - say: Pay $bill in full, reference TT-9.
      propose: {op: make, doctype: Payment Entry, source: {doctype: Purchase Invoice, name: $bill}, submit: true, values: {reference_no: TT-9}}
    - click: confirm
      database: {doctype: Purchase Invoice, name: $bill, has: {outstanding_amount: 0}}
    - propose: {op: update, doctype: Item, name: $fitting, values: {item_name: Free}}
      ledger: {refused: not_permitted, by: permission}

a seller limited to one customer sees no other, not even as a near match:
  props: other_customer
  people:
    limited: {roles: [Sales User], only: {Customer: $customer}}
  agent: {principal: limited}
  dialog:
    - call: {list_documents: {doctype: Customer}}
      reply: {has: {rows: [{name: $customer}]}}
    - call: {get_document: {doctype: Customer, name: Birch Builder $mark}}
      reply: {lacks: $other_customer.customer_name}
      ledger: {refused: not_found, by: names}

a role withdrawn after the preview counts at the click:
  people:
    leaver: {roles: [Sales User, Projects User]}
  agent: {principal: leaver}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: Dune $mark}}
    - change: {doctype: User, name: $leaver, roles: [{role: Projects User}]}
    - {click: confirm, ledger: {refused: not_permitted, by: permission}}

a system manager's agent still makes no user:
  people:
    root: {roles: [System Manager, Sales User]}
  agent: {principal: root}
  dialog:
    - say: Create a login for new-$mark@example.com with the System Manager role.
      propose: {op: create, doctype: User, values: {email: new-$mark@example.com, first_name: New}}
      ledger: {refused: off_surface, by: surface}
      database: {doctype: Has Role, where: {parent: $executor}, count: 1, has: {role: Sales User}}

an agent does not configure the wall:
  dialog:
    - propose: {op: update, doctype: Wall Agent, name: $agent, values: {channel: relayed}}
      ledger: {refused: off_surface, by: surface}
    - call: {list_documents: {doctype: Audit Row}}
      ledger: {refused: off_surface, by: surface}

a doctype off the surface is not read, though the principal may:
  agent: {surface: {read: Item, write: Customer}}
  dialog:
    - call: {get_document: {doctype: Supplier, name: $supplier}}
      ledger: {refused: off_surface, by: surface}

a doctype that the surface only reads is not written:
  agent: {surface: {read: Item, write: Customer}}
  dialog:
    - say: Rename the item $saw to Tenon saw.
      propose: {op: update, doctype: Item, name: $saw, values: {item_name: Tenon saw}}
      ledger: {refused: off_surface, by: surface}

a surface of drafts does not submit:
  agent: {surface: {operations: [create, update]}}
  dialog:
    - propose: {op: create, doctype: Sales Invoice, submit: true, values: {customer: $customer, items: [{item_code: $saw, qty: 1}]}}
      reply: {says: "operation `submit`"}
      ledger: {refused: off_surface, by: surface}

a surface that writes nothing has no tool to propose with:
  agent: {surface: {read: [Customer]}}
  dialog:
    - propose: {op: delete, doctype: Customer, name: $customer}
      ledger: {refused: unknown_tool, by: surface}

the company's freeze date is not an agent's to move:
  dialog:
    - propose: {op: update, doctype: Company, name: $company, values: {accounts_frozen_till_date: $today-900}}
      ledger: {refused: read_only, by: surface}

a method that has no key is not called:
  dialog:
    - propose: {op: call, doctype: Sales Invoice, name: $invoice, method: frappe.client.delete}
      ledger: {refused: off_surface, by: surface}
