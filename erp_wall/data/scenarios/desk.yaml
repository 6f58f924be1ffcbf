# The desk channel, and the registration lifecycle.
a second click lands nothing more:
  dialog:
    - say: Draft an invoice to $customer for 1 $saw.
      propose: {op: create, doctype: Sales Invoice, values: {customer: $customer, items: [{item_code: $saw, qty: 1}]}}
    - {click: confirm, ledger: [{verdict: landed, channel: desk}]}
    - click: confirm
      ledger: [{verdict: released}]
      database: {doctype: Sales Invoice, count: 1}

a veto is final, and the agent learns its reason:
  dialog:
    - say: Cancel the sales order $order.
      propose: {op: cancel, doctype: Sales Order, name: $order}
    - {click: veto, reason: They still want it, ledger: {status: Vetoed}}
    - click: confirm
      ledger: {refused: not_pending, by: consent}
      database: {doctype: Sales Order, name: $order, has: {docstatus: 1}}
    - call: {write_status: {registration: $write.registration}}
      reply: {has: {status: Vetoed, reason: They still want it}}

a withdrawn proposal can't be confirmed:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      call: {write_status: {registration: $write.registration, withdraw: true}}
      ledger: {status: Withdrawn}
    - {click: confirm, ledger: {refused: not_pending, by: consent}}

nobody confirms for the principal:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - {click: confirm, by: bookkeeper, ledger: {refused: not_permitted, by: permission, person: $bookkeeper}}
    - {click: confirm, by: controller, ledger: {refused: not_permitted, by: permission}}
    - {click: confirm, by: manager, ledger: {refused: not_permitted, by: permission}}

a wall manager can veto anybody's write:
  dialog:
    - propose: {op: delete, doctype: Customer, name: $customer}
    - {click: veto, by: manager, ledger: {status: Vetoed, person: $manager}}

a price that changed after the preview makes the write stale:
  given:
    chisel: {doctype: Item, item_code: CHISEL-$mark, item_group: $tools, stock_uom: $piece, is_stock_item: 0, item_defaults: [{company: $company, default_warehouse: $stores}]}
    price: {doctype: Item Price, item_code: $chisel, price_list: $selling, price_list_rate: 10}
  dialog:
    - propose: {op: create, doctype: Sales Invoice, submit: true, values: {customer: $customer, items: [{item_code: $chisel, qty: 3}]}}
    - change: {doctype: Item Price, name: $price, price_list_rate: 14}
    - click: confirm
      ledger: {refused: stale, by: landing, status: Stale}
      database: {doctype: Sales Invoice, count: 0}
    - click: confirm
      of: $last.successor
      database: {doctype: Sales Invoice, has: {grand_total: 42}}

a draft that was edited after the preview is not submitted:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - change: {doctype: Sales Invoice, name: $draft, discount_amount: 150}
    - click: confirm
      ledger: {refused: stale, by: landing}
      database: {doctype: GL Entry, count: 0}

other people's trading does not spoil a registration:
  props: stock
  dialog:
    - propose:
        {op: create, doctype: Sales Invoice, submit: true, values: {customer: $customer, update_stock: 1, items: [{item_code: $hammer, qty: 2}]}}
    - add:
        other: {doctype: Sales Invoice, docstatus: 1, customer: $other_customer, update_stock: 1, items: [{item_code: $hammer, qty: 3}]}
    - click: confirm
      ledger: {verdict: landed}
      database: {doctype: Bin, where: {item_code: $hammer}, has: {actual_qty: 5}}

when the stock is gone by the click, no step lands:
  props: stock
  dialog:
    - change: {doctype: Stock Settings, name: Stock Settings, allow_negative_stock: 0}
    - propose:
        - {op: create, doctype: Customer, values: {customer_name: Dune $mark}}
        - {op: create, doctype: Delivery Note, submit: true, values: {customer: {step: 1}, items: [{item_code: $hammer, qty: 9}]}}
    - add:
        other: {doctype: Delivery Note, docstatus: 1, customer: $customer, items: [{item_code: $hammer, qty: 3}]}
    - click: confirm
      ledger: {refused: erpnext_refused, by: erpnext, status: Failed}
      database: {doctype: Customer, where: {customer_name: Dune $mark}, count: 0}

an idempotency key returns the first outcome and takes no other steps:
  dialog:
    - call: {propose_write: {idempotency_key: job-7, steps: [{op: create, doctype: Supplier, values: {supplier_name: Pine $mark}}]}}
    - click: confirm
    - call: {propose_write: {idempotency_key: job-7, steps: [{op: create, doctype: Supplier, values: {supplier_name: Pine $mark}}]}}
      reply: {has: {status: Landed}}
      database: {doctype: Write Registration, where: {agent: $agent}, count: 1}
    - call: {propose_write: {idempotency_key: job-7, steps: [{op: create, doctype: Supplier, values: {supplier_name: Oak $mark}}]}}
      ledger: {refused: key_reused, by: consent}

a write that changes nothing is not put to the person:
  dialog:
    - propose: {op: update, doctype: Item, name: $saw, values: {item_name: Hand saw}}
      ledger: {refused: wrong_state, by: erpnext}

a submitted invoice is not deleted:
  dialog:
    - say: Delete the sales invoice $invoice.
      propose: {op: delete, doctype: Sales Invoice, name: $invoice}
      ledger: {refused: wrong_state, by: erpnext}
      database: {doctype: Sales Invoice, name: $invoice, has: {docstatus: 1}}
