BOM > Work Order:
  maker: erp_wall.work_order_from_bom
Sales Order > Work Order:
  maker: erp_wall.work_order_from_sales_order
Work Order > Stock Entry:
  maker: erp_wall.stock_entry_from_work_order
Sales Order > Production Plan:
  mapper: erpnext.selling.doctype.sales_order.sales_order.make_production_plan
Work Order > Pick List:
  maker: erp_wall.pick_list_from_work_order
