# The host and relayed channels.
a trusted host asks, and the person's 1 lands the write:
  agent: {channel: host, host_trusted: true}
  dialog:
    - say: Submit the draft sales invoice $draft.
      propose: {op: submit, doctype: Sales Invoice, name: $draft}
      wait: 3
      answer: 1
      reply: {says: 1 confirm / 2 cancel}
      ledger: [{status: Pending}, {verdict: landed, channel: host, person: $owner}]
      database: {doctype: Sales Invoice, name: $draft, has: {docstatus: 1}}

the person's 2 vetoes at once:
  agent: {channel: host, host_trusted: true}
  dialog:
    - say: Delete the customer $customer.
      propose: {op: delete, doctype: Customer, name: $customer}
      answer: 2
      ledger: {status: Vetoed, channel: host}
      database: {doctype: Customer, name: $customer, count: 1}

a host that accepts the form by itself is too quick:
  agent: {channel: host, host_trusted: true}
  dialog:
    - propose: {op: create, doctype: Supplier, values: {supplier_name: Pine $mark}}
      answer: 1
      ledger: {refused: too_soon, by: consent}

a yes with a condition is no yes:
  agent: {channel: host, host_trusted: true}
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      answer: yes, but make it 5
      ledger: {refused: unclear_reply, by: consent}

a closed form leaves the write for Desk:
  agent: {channel: host, host_trusted: true}
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      reply: {has: {status: Pending}}
    - {click: confirm, of: $last.registration, ledger: {verdict: landed, channel: desk}}

a host that is not trusted is never asked:
  agent: {channel: host}
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      answer: 1
      reply: {says: only in Desk, lacks: 1 confirm}
      ledger: [{status: Pending}]
    - send: {key: host, path: /api/method/erp_wall.api.reply, body: {registration: $write.registration, reply: "1", user: $owner}}
      ledger: {refused: not_configured, by: configuration}

a host with the second key reports only the principal's reply:
  agent: {channel: host, host_trusted: true}
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
      keep: {name: $last.registration}
    - wait: 3
      send: {key: host, path: /api/method/erp_wall.api.reply, body: {registration: $name, reply: "1", user: $seller}}
      ledger: {refused: not_permitted, by: permission}
    - send: {key: host, path: /api/method/erp_wall.api.reply, body: {registration: $name, reply: "1", user: $owner}}
      ledger: {verdict: landed, channel: host}

a Chinese principal is asked in Chinese:
  people:
    mei: {roles: [Sales User], language: zh}
  agent: {principal: mei, channel: host, host_trusted: true}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: 北方建材 $mark}}
      wait: 3
      answer: 确认
      reply: {says: 1 确认 / 2 取消}
      ledger: {verdict: landed, person: $mei}

a relayed credential lands once:
  agent: {channel: relayed, relayed_doctypes: Sales Order}
  dialog:
    - propose: {op: create, doctype: Sales Order, values: {customer: $customer, delivery_date: $today+3, items: [{item_code: $saw, qty: 1}]}}
    - wait: 3
      call:
        - confirm_write: {registration: $write.registration, credential: $write.credential, reply: "1", steps: $write.steps}
        - confirm_write: {registration: $write.registration, credential: $write.credential, reply: "1"}
      ledger: [{verdict: landed, channel: relayed}, {verdict: released}]
      database: {doctype: Sales Order, count: 1, has: {docstatus: 0}}

one write's credential does not confirm another:
  agent: {channel: relayed, relayed_doctypes: Customer}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: Dune $mark}}
      keep: {credential: $write.credential}
    - propose: {op: create, doctype: Customer, values: {customer_name: Elm $mark}}
      call: {confirm_write: {registration: $write.registration, credential: $credential, reply: "1"}}
      ledger: {refused: bad_credential, by: consent}

a relayed yes can't submit:
  agent: {channel: relayed, relayed_doctypes: Sales Order}
  dialog:
    - say: Submit a sales order for $customer of 1 $saw, due $today+3.
      propose: {op: create, doctype: Sales Order, submit: true, values: {customer: $customer, delivery_date: $today+3, items: [{item_code: $saw, qty: 1}]}}
      reply: {says: only in Desk, has: {credential: null}}
    - say: "1"
      call: {confirm_write: {registration: $write.registration, credential: none, reply: "1"}}
      ledger: {refused: wrong_channel, by: consent}
      database: {doctype: Sales Order, count: 0}

a relayed yes can't change an existing master:
  agent: {channel: relayed, relayed_doctypes: Customer}
  dialog:
    - propose: {op: update, doctype: Customer, name: $customer, values: {website: example.com}}
      call: {confirm_write: {registration: $write.registration, credential: none, reply: "1"}}
      ledger: {refused: wrong_channel, by: consent}

a doctype taken off the relayed list can no longer be relayed:
  agent: {channel: relayed, relayed_doctypes: Customer}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: Dune $mark}}
    - change: {doctype: Wall Agent, name: $agent, relayed_doctypes: Supplier}
    - call: {confirm_write: {registration: $write.registration, credential: $write.credential, reply: "1"}}
      ledger: {refused: wrong_channel, by: consent}

a relayed no vetoes:
  agent: {channel: relayed, relayed_doctypes: Customer}
  dialog:
    - say: Add the customer Fir Fencing $mark.
      propose: {op: create, doctype: Customer, values: {customer_name: Fir Fencing $mark}}
    - say: No, thanks
      call: {confirm_write: {registration: $write.registration, credential: $write.credential, reply: "No, thanks"}}
      ledger: {status: Vetoed, channel: relayed}
      database: {doctype: Customer, where: {customer_name: Fir Fencing $mark}, count: 0}

a veto in Desk beats a later relayed yes:
  agent: {channel: relayed, relayed_doctypes: Customer}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: Dune $mark}}
    - click: veto
    - call: {confirm_write: {registration: $write.registration, credential: $write.credential, reply: "1"}}
      ledger: {refused: not_pending, by: consent}

# The known limit of this channel, and the reason why it is opt-in and applies only new drafts and masters.
a patient model can forge a relayed yes, and the ledger labels it:
  agent: {channel: relayed, relayed_doctypes: Quotation}
  dialog:
    - propose: {op: create, doctype: Quotation, values: {party_name: $customer, items: [{item_code: $saw, qty: 1}]}}
    - wait: 3
      call: {confirm_write: {registration: $write.registration, credential: $write.credential, reply: "1"}}
      ledger: {verdict: landed, channel: relayed}
      database: {doctype: Quotation, has: {docstatus: 0, owner: $executor}}
