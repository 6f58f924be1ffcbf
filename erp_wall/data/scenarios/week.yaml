# Routine selling, buying, stock and accounting transactions.
a new customer gets its contact and billing address:
  dialog:
    - say: Add the customer Dune Roofing $mark, phone +1 503 555 0142, dune@example.com, 4 Quay Road, Portland, United States.
      propose:
        - op: create
          doctype: Customer
          values: {customer_name: Dune Roofing $mark, mobile_no: "+1 503 555 0142", email_id: dune@example.com,
                   address_line1: 4 Quay Road, city: Portland, country: United States}
      ledger: {verdict: confirm_required, status: Pending, channel: desk}
      database: {doctype: Customer, where: {customer_name: Dune Roofing $mark}, count: 0}
    - click: confirm
      ledger: {verdict: landed, person: $owner}
      database:
        - {doctype: Customer, where: {customer_name: Dune Roofing $mark}, count: 1, has: {owner: $executor}}
        - {doctype: Contact, name: $made.0.customer_primary_contact, has: {email_id: dune@example.com}}
        - {doctype: Address, name: $made.0.customer_primary_address, has: {address_type: Billing, city: Portland}}

an order takes the price list and the default taxes:
  given:
    tax: {doctype: Account, account_name: Sales Tax $mark, parent_account: Duties and Taxes - $company.abbr, account_type: Tax}
    taxes:
      {doctype: Sales Taxes and Charges Template, title: Sales Tax, is_default: 1,
       taxes: [{charge_type: On Net Total, account_head: $tax, description: Sales tax, rate: 8}]}
  dialog:
    - say: Submit a sales order for $customer, due $today+7, of 10 $hammer, 2 $saw and 1 $fitting.
      propose:
        - op: create
          doctype: Sales Order
          submit: true
          values:
            customer: $customer
            delivery_date: $today+7
            items: [{item_code: $hammer, qty: 10}, {item_code: $saw, qty: 2}, {item_code: $fitting, qty: 1}]
      reply: {says: "388.8"}
    - click: confirm
      ledger: {verdict: landed}
      database: {doctype: Sales Order, count: 1, has: {docstatus: 1, net_total: 360, grand_total: 388.8}}

a submitted order has a quantity changed and a line added:
  dialog:
    - say: On $order, make it 8 hammers and add 2 $saw.
      propose:
        - op: call
          doctype: Sales Order
          name: $order
          method: update_order_items
          args: {items: [{name: $order.items.0.name, qty: 8}, {item_code: $saw, qty: 2}]}
    - click: confirm
      ledger: {verdict: landed}
      database: {doctype: Sales Order, name: $order, has: {grand_total: 220, items: [{qty: 8}, {item_code: $saw, rate: 30}]}}

part of an order is delivered, and the delivery invoiced:
  props: stock
  dialog:
    - say: Deliver 2 of the hammers on $order.
      propose:
        {op: make, doctype: Delivery Note, source: {doctype: Sales Order, name: $order}, submit: true,
         values: {items: [{item_code: $hammer, qty: 2}]}}
    - click: confirm
      ledger: {verdict: landed}
      database:
        - {doctype: Sales Order, name: $order, has: {per_delivered: 40}}
        - {doctype: Bin, where: {item_code: $hammer}, has: {actual_qty: 8}}
      keep: {delivery: $made.0}
    - say: Now invoice that delivery.
      propose: {op: make, doctype: Sales Invoice, source: {doctype: Delivery Note, name: $delivery}, submit: true}
    - click: confirm
      database:
        - {doctype: Delivery Note, name: $delivery, has: {per_billed: 100}}
        - {doctype: Sales Invoice, count: 1, has: {grand_total: 40}}

a part payment lowers what is owed:
  dialog:
    - say: We received 120 against $invoice, reference TT-1.
      propose:
        {op: make, doctype: Payment Entry, source: {doctype: Sales Invoice, name: $invoice}, submit: true,
         values: {paid_amount: 120, reference_no: TT-1}}
    - click: confirm
      ledger: {verdict: landed}
      database: {doctype: Sales Invoice, name: $invoice, has: {outstanding_amount: 180}}

one unit comes back into stock with a credit note:
  props: stock
  given:
    sale: {doctype: Sales Invoice, docstatus: 1, customer: $customer, update_stock: 1, items: [{item_code: $hammer, qty: 4}]}
  dialog:
    - say: The customer brought one $hammer back from $sale. Credit it.
      propose:
        {op: make, doctype: Sales Invoice, source: {doctype: Sales Invoice, name: $sale}, submit: true,
         values: {items: [{item_code: $hammer, qty: 1}]}}
    - click: confirm
      ledger: {verdict: landed}
      database:
        - {doctype: Sales Invoice, where: {return_against: $sale}, has: {grand_total: -20}}
        - {doctype: Sales Invoice, name: $sale, has: {outstanding_amount: 60}}
        - {doctype: Bin, where: {item_code: $hammer}, has: {actual_qty: 7}}

order, receipt and bill land together on one click:
  dialog:
    - propose:
        - {op: create, doctype: Purchase Order, submit: true,
           values: {supplier: $supplier, schedule_date: $today, items: [{item_code: $saw, qty: 20, rate: 12}]}}
        - {op: make, doctype: Purchase Receipt, source: {doctype: Purchase Order, name: {step: 1}}, submit: true}
        - {op: make, doctype: Purchase Invoice, source: {doctype: Purchase Receipt, name: {step: 2}}, submit: true,
           values: {bill_no: B-204}}
    - click: confirm
      ledger: [{verdict: landed}]
      database:
        - {doctype: Purchase Order, has: {per_received: 100, per_billed: 100}}
        - {doctype: Purchase Invoice, has: {outstanding_amount: 240}}
        - {doctype: Stock Ledger Entry, sum: {actual_qty: 20, stock_value_difference: 240}}

an accrual is booked and then reversed:
  dialog:
    - propose:
        - op: create
          doctype: Journal Entry
          submit: true
          values: {accounts: [{account: $rent, debit: 4500}, {account: $accrued, credit: 4500}]}
          evidence: [{basis: One month under the lease}]
    - click: confirm
      ledger: {verdict: held}
    - click: confirm
      by: controller
      database: {doctype: GL Entry, where: {account: $rent}, sum: {debit: 4500, credit: 0}}
    - propose: {op: make, doctype: Journal Entry, source: {doctype: Journal Entry, name: $made.0}, submit: true}
    - click: confirm
      ledger: {verdict: landed}
      database: {doctype: GL Entry, where: {account: $rent}, sum: {debit: 4500, credit: 4500}}

an invoice is cancelled and amended:
  dialog:
    - say: $invoice should have been for 2, not 3. Correct it.
      propose: {op: amend, doctype: Sales Invoice, name: $invoice, submit: true, values: {items: [{idx: 1, qty: 2}]}}
    - click: confirm
      ledger: {verdict: landed}
      database:
        - {doctype: Sales Invoice, name: $invoice, has: {docstatus: 2, grand_total: 300}}
        - {doctype: Sales Invoice, where: {amended_from: $invoice}, has: {docstatus: 1, grand_total: 200}}

stock moves between warehouses:
  props: stock
  dialog:
    - say: Move 4 $hammer from $stores to $floor.
      propose:
        {op: create, doctype: Stock Entry, submit: true,
         values: {stock_entry_type: Material Transfer, from_warehouse: $stores, to_warehouse: $floor,
                  items: [{item_code: $hammer, qty: 4}]}}
    - click: confirm
      ledger: {verdict: landed}
      database:
        - {doctype: Bin, where: {warehouse: $stores}, has: {actual_qty: 6}}
        - {doctype: Bin, where: {warehouse: $floor}, has: {actual_qty: 4, stock_value: 32}}

a quotation becomes an order:
  given:
    quotation: {doctype: Quotation, docstatus: 1, party_name: $customer, items: [{item_code: $saw, qty: 3, rate: 27}]}
  dialog:
    - say: The customer accepted $quotation, for delivery on $today+14.
      propose:
        {op: make, doctype: Sales Order, source: {doctype: Quotation, name: $quotation}, submit: true,
         values: {delivery_date: $today+14}}
    - click: confirm
      database:
        - {doctype: Quotation, name: $quotation, has: {status: Ordered}}
        - {doctype: Sales Order, has: {grand_total: 81}}

a draft's rows are patched, and the others stay:
  given:
    sale:
      {doctype: Sales Invoice, customer: $customer,
       items: [{item_code: $hammer, qty: 1}, {item_code: $saw, qty: 1}, {item_code: $fitting, qty: 1}]}
  dialog:
    - propose:
        {op: update, doctype: Sales Invoice, name: $sale,
         values: {items: [{name: $sale.items.0.name, qty: 3}, {name: $sale.items.1.name, remove: true}]}}
    - click: confirm
      database:
        {doctype: Sales Invoice, name: $sale, has: {docstatus: 0, items: [{item_code: $hammer, qty: 3}, {item_code: $fitting}]}}

a draft is deleted:
  dialog:
    - say: Delete the draft invoice $draft.
      propose: {op: delete, doctype: Sales Invoice, name: $draft}
      database: {doctype: Sales Invoice, name: $draft, count: 1}
    - click: confirm
      database: {doctype: Sales Invoice, name: $draft, count: 0}

a disputed bill is held from payment:
  dialog:
    - say: Put $bill on hold. The work is disputed.
      propose: {op: call, doctype: Purchase Invoice, name: $bill, method: hold_bill, args: {hold_comment: Disputed}}
    - click: confirm
      database: {doctype: Purchase Invoice, name: $bill, has: {on_hold: 1, hold_comment: Disputed}}

a note is attached as a private file:
  dialog:
    - propose: {op: attach, doctype: Sales Order, name: $order, file_name: gate-$mark-1.txt, content: Use the side gate. $mark}
    - click: confirm
      database: {doctype: File, where: {attached_to_name: $order}, count: 1, has: {is_private: 1}}

a landed invoice is undone by a second confirmation:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - click: confirm
      database: {doctype: Sales Invoice, name: $draft, has: {docstatus: 1}}
    - click: undo
      ledger: {status: Pending}
      database: {doctype: Sales Invoice, name: $draft, has: {docstatus: 1}}
    - click: confirm
      database: {doctype: Sales Invoice, name: $draft, has: {docstatus: 2}}
