Journal Entry > Journal Entry:
  mapper: erpnext.accounts.doctype.journal_entry.journal_entry.make_reverse_journal_entry
Sales Invoice > Dunning:
  mapper: erpnext.accounts.doctype.sales_invoice.sales_invoice.create_dunning
Dunning > Payment Entry:
  maker: erp_wall.payment_entry
Sales Order > Payment Request:
  maker: erp_wall.payment_request
Sales Invoice > Payment Request:
  maker: erp_wall.payment_request
Purchase Order > Payment Request:
  maker: erp_wall.payment_request
Purchase Invoice > Payment Request:
  maker: erp_wall.payment_request
Payment Request > Payment Entry:
  mapper: erpnext.accounts.doctype.payment_request.payment_request.make_payment_entry
Payment Entry > Payment Order:
  mapper: erpnext.accounts.doctype.payment_entry.payment_entry.make_payment_order
Payment Entry > Unreconcile Payment:
  maker: erp_wall.unreconcile_payment
POS Invoice > POS Invoice:
  mapper: erpnext.accounts.doctype.pos_invoice.pos_invoice.make_sales_return
  returns: true
