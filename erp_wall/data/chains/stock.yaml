Material Request > Pick List:
  mapper: erpnext.stock.doctype.material_request.material_request.create_pick_list
Pick List > Delivery Note:
  mapper: erpnext.stock.doctype.pick_list.pick_list.create_dn_for_pick_lists
Pick List > Stock Entry:
  maker: erp_wall.stock_entry_from_pick_list
Delivery Note > Delivery Trip:
  mapper: erpnext.stock.doctype.delivery_note.delivery_note.make_delivery_trip
Delivery Note > Shipment:
  maker: erp_wall.shipment
Purchase Receipt > Landed Cost Voucher:
  maker: erp_wall.landed_cost_voucher
Purchase Receipt > Stock Entry:
  mapper: erpnext.stock.doctype.purchase_receipt.purchase_receipt.make_stock_entry
Stock Entry > Stock Entry:
  mapper: erpnext.stock.doctype.stock_entry.stock_entry.make_stock_in_entry
