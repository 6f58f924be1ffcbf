update_order_items:
  description: Change, add or remove lines of a submitted order. Rows are patched as in update.
  doctypes: [Sales Order, Purchase Order]
  right: submit
  function: erp_wall.update_order_items
  takes_document: true
  args:
    items:
      type: Rows
      of: items
      required: true
      fields: [item_code, qty, rate, uom, warehouse, delivery_date, schedule_date]

set_order_status:
  description: Close, hold or reopen a submitted order.
  doctypes: [Sales Order, Purchase Order]
  right: submit
  function: update_status
  args:
    status:
      type: Select
      required: true
      # For Draft, ERPNext recalculates the status from the delivered and billed quantities.
      options: {Closed: Closed, On Hold: On Hold, Open: Draft}

set_work_order_status:
  description: Stop or resume a work order.
  doctypes: [Work Order]
  right: submit
  function: erpnext.manufacturing.doctype.work_order.work_order.stop_unstop
  args:
    status:
      type: Select
      required: true
      options: {Stopped: Stopped, Resumed: Resumed}

hold_bill:
  description: Keep a supplier's bill from being paid.
  doctypes: [Purchase Invoice]
  right: submit
  function: block_invoice
  args:
    hold_comment: {type: Text}
    release_date: {type: Date}

release_bill:
  description: Let a held bill be paid again.
  doctypes: [Purchase Invoice]
  right: submit
  function: unblock_invoice
