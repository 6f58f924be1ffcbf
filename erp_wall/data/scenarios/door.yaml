# An agent's key is valid only at the MCP endpoint, and stop switches and budgets limit it.
the key does not open the REST API:
  dialog:
    - send: {path: /api/resource/Customer}
      ledger: {refused: wrong_door, by: door}
    - send: {path: /api/resource/Note, body: {title: Hello $mark}}
      ledger: {refused: wrong_door, by: door}

the key does not press the person's button:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - send: {path: /api/method/erp_wall.api.confirm, body: {registration: $write.registration}}
      ledger: {refused: wrong_door, by: door}
      database: {doctype: Write Registration, name: $write.registration, has: {status: Pending}}

the agent's key and the host's don't open each other's door:
  agent: {channel: host, host_trusted: true}
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - send: {path: /api/method/erp_wall.api.reply, body: {registration: $last.registration, reply: "1", user: $owner}}
      ledger: {refused: wrong_door, by: door}
    - send: {key: host, path: /api/method/erp_wall.api.mcp, body: {jsonrpc: "2.0", id: 1, method: tools/list}}
      ledger: {refused: wrong_door, by: door}

a body that is not JSON-RPC is refused on the record:
  dialog:
    - send: {path: /api/method/erp_wall.api.mcp, body: {tool: list_documents, doctype: Customer}}
      ledger: [{refused: malformed, by: shape}]

a disabled agent's pending write does not land:
  dialog:
    - propose: {op: submit, doctype: Sales Invoice, name: $draft}
    - change: {doctype: Wall Agent, name: $agent, enabled: 0}
    - {click: confirm, ledger: {refused: stopped, by: budget}}
    - change: {doctype: Wall Agent, name: $agent, enabled: 1}
    - {click: confirm, ledger: {verdict: landed}}

with writes stopped an agent still reads:
  dialog:
    - change: {doctype: Wall Settings, name: Wall Settings, stop_writes: 1}
    - propose: {op: delete, doctype: Item, name: $saw}
      ledger: {refused: stopped, by: budget}
    - call: {get_document: {doctype: Item, name: $saw}}
      ledger: {verdict: released}

an agent can't flood the person with proposals:
  agent: {most_pending: 1}
  dialog:
    - propose: {op: create, doctype: Customer, values: {customer_name: Dune $mark}}
    - propose: {op: create, doctype: Customer, values: {customer_name: Elm $mark}}
      ledger: {refused: over_budget, by: budget}

the day's landings are rationed:
  agent: {landings_per_day: 1}
  dialog:
    - propose: {op: create, doctype: Supplier, values: {supplier_name: Pine $mark}}
    - {click: confirm, ledger: {verdict: landed}}
    - propose: {op: create, doctype: Supplier, values: {supplier_name: Oak $mark}}
    - {click: confirm, ledger: {refused: over_budget, by: budget}}

rows beyond the hour's budget are not released:
  props: [hammer, saw]
  agent: {rows_per_hour: 1}
  dialog:
    - call: {list_documents: {doctype: Item, filters: {item_group: $tools}}}
      reply: {lacks: $hammer}
      ledger: {refused: over_budget, by: budget}
