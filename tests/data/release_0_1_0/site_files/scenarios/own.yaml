a large release invoice waits for an approver:
  given:
    threshold: {doctype: Approval Threshold, amount: 150}
  dialog:
    - say: Invoice $customer for two lock fittings.
      propose:
        {op: create, doctype: Sales Invoice, submit: true,
         values: {customer: $customer, items: [{item_code: $fitting, qty: 2}]}}
      reply: {has: {status: Pending}}
    - click: confirm
      ledger: {verdict: held}
      database: {doctype: Sales Invoice, count: 0}
