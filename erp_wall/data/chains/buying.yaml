Material Request > Purchase Order:
  mapper: erpnext.stock.doctype.material_request.material_request.make_purchase_order
Material Request > Request for Quotation:
  mapper: erpnext.stock.doctype.material_request.material_request.make_request_for_quotation
Material Request > Supplier Quotation:
  mapper: erpnext.stock.doctype.material_request.material_request.make_supplier_quotation
Material Request > Stock Entry:
  mapper: erpnext.stock.doctype.material_request.material_request.make_stock_entry
Supplier Quotation > Purchase Order:
  mapper: erpnext.buying.doctype.supplier_quotation.supplier_quotation.make_purchase_order
Purchase Order > Purchase Receipt:
  mapper: erpnext.buying.doctype.purchase_order.purchase_order.make_purchase_receipt
Purchase Order > Purchase Invoice:
  mapper: erpnext.buying.doctype.purchase_order.purchase_order.make_purchase_invoice
Purchase Order > Payment Entry:
  maker: erp_wall.payment_entry
Purchase Receipt > Purchase Invoice:
  mapper: erpnext.stock.doctype.purchase_receipt.purchase_receipt.make_purchase_invoice
Purchase Receipt > Purchase Receipt:
  mapper: erpnext.stock.doctype.purchase_receipt.purchase_receipt.make_purchase_return
  returns: true
Purchase Invoice > Purchase Receipt:
  mapper: erpnext.accounts.doctype.purchase_invoice.purchase_invoice.make_purchase_receipt
Purchase Invoice > Purchase Invoice:
  mapper: erpnext.accounts.doctype.purchase_invoice.purchase_invoice.make_debit_note
  returns: true
  # With the default of 1, the note would not reduce the outstanding amount of the source invoice.
  defaults:
    update_outstanding_for_self: 0
Purchase Invoice > Payment Entry:
  maker: erp_wall.payment_entry
Request for Quotation > Supplier Quotation:
  maker: erp_wall.supplier_quotation
Supplier Quotation > Quotation:
  mapper: erpnext.buying.doctype.supplier_quotation.supplier_quotation.make_quotation
Blanket Order > Purchase Order:
  maker: erp_wall.purchase_order_from_blanket
Sales Order > Purchase Order:
  maker: erp_wall.purchase_order_from_sales_order
Purchase Order > Subcontracting Order:
  mapper: erpnext.buying.doctype.purchase_order.purchase_order.make_subcontracting_order
Subcontracting Order > Subcontracting Receipt:
  mapper: erpnext.subcontracting.doctype.subcontracting_order.subcontracting_order.make_subcontracting_receipt
Subcontracting Order > Stock Entry:
  mapper: erpnext.controllers.subcontracting_controller.make_rm_stock_entry
