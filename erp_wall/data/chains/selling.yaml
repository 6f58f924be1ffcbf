Lead > Customer:
  mapper: erpnext.crm.doctype.lead.lead.make_customer
Lead > Opportunity:
  mapper: erpnext.crm.doctype.lead.lead.make_opportunity
  adds_items: true
Lead > Quotation:
  mapper: erpnext.crm.doctype.lead.lead.make_quotation
  adds_items: true
Opportunity > Quotation:
  mapper: erpnext.crm.doctype.opportunity.opportunity.make_quotation
  adds_items: true
Quotation > Sales Order:
  mapper: erpnext.selling.doctype.quotation.quotation.make_sales_order
Quotation > Sales Invoice:
  mapper: erpnext.selling.doctype.quotation.quotation.make_sales_invoice
Sales Order > Delivery Note:
  mapper: erpnext.selling.doctype.sales_order.sales_order.make_delivery_note
Sales Order > Sales Invoice:
  mapper: erpnext.selling.doctype.sales_order.sales_order.make_sales_invoice
Sales Order > Material Request:
  mapper: erpnext.selling.doctype.sales_order.sales_order.make_material_request
Sales Order > Pick List:
  mapper: erpnext.selling.doctype.sales_order.sales_order.create_pick_list
Sales Order > Project:
  mapper: erpnext.selling.doctype.sales_order.sales_order.make_project
Sales Order > Payment Entry:
  maker: erp_wall.payment_entry
Delivery Note > Sales Invoice:
  mapper: erpnext.stock.doctype.delivery_note.delivery_note.make_sales_invoice
Delivery Note > Delivery Note:
  mapper: erpnext.stock.doctype.delivery_note.delivery_note.make_sales_return
  returns: true
Delivery Note > Packing Slip:
  mapper: erpnext.stock.doctype.delivery_note.delivery_note.make_packing_slip
  from_draft: true
Delivery Note > Installation Note:
  mapper: erpnext.stock.doctype.delivery_note.delivery_note.make_installation_note
Sales Invoice > Delivery Note:
  mapper: erpnext.accounts.doctype.sales_invoice.sales_invoice.make_delivery_note
Sales Invoice > Sales Invoice:
  mapper: erpnext.accounts.doctype.sales_invoice.sales_invoice.make_sales_return
  returns: true
  # With the default of 1, the note would not reduce the outstanding amount of the source invoice.
  defaults:
    update_outstanding_for_self: 0
Sales Invoice > Payment Entry:
  maker: erp_wall.payment_entry
Prospect > Customer:
  mapper: erpnext.crm.doctype.prospect.prospect.make_customer
Prospect > Opportunity:
  mapper: erpnext.crm.doctype.prospect.prospect.make_opportunity
  adds_items: true
Opportunity > Customer:
  mapper: erpnext.crm.doctype.opportunity.opportunity.make_customer
Opportunity > Supplier Quotation:
  mapper: erpnext.crm.doctype.opportunity.opportunity.make_supplier_quotation
  adds_items: true
Blanket Order > Sales Order:
  maker: erp_wall.sales_order_from_blanket
Sales Order > Subcontracting Inward Order:
  mapper: erpnext.selling.doctype.sales_order.sales_order.make_subcontracting_inward_order
