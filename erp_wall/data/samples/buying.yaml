Supplier Group/root: {find: [{is_group: 1}]}
Supplier Group: {values: {parent_supplier_group: <Supplier Group/root>}, change: {payment_terms: <Payment Terms Template>}}
Supplier: {values: {supplier_group: <Supplier Group>, default_price_list: <Price List>, email_id: <new>@example.com}}

Material Request:
  values: {material_request_type: Purchase, schedule_date: <today+9>, items: [{item_code: <Item>, qty: 2, rate: 4}]}
  change: {items: [{idx: 1, qty: 3}]}
Material Request/transfer:
  values:
    {material_request_type: Material Transfer, schedule_date: <today+9>, set_from_warehouse: <Warehouse>,
     set_warehouse: <Warehouse/second>, items: [{item_code: <Item>, qty: 2}]}
  after: [Stock Entry/stock]
Material Request > Purchase Order: {values: {supplier: <Supplier>, items: [{item_code: <Item>, rate: 4}]}}
Material Request > Request for Quotation: {values: {suppliers: [{supplier: <Supplier>, send_email: 0}]}}
Material Request > Supplier Quotation: {values: {supplier: <Supplier>}}
Material Request > Stock Entry: {source: Material Request/transfer}
Material Request > Pick List: {source: Material Request/transfer}

Request for Quotation:
  values:
    {schedule_date: <today+9>, suppliers: [{supplier: <Supplier>, send_email: 0}], items: [{item_code: <Item>, qty: 2}]}
  change: {items: [{idx: 1, qty: 3}]}
Request for Quotation > Supplier Quotation: {values: {supplier: <Supplier>, items: [{item_code: <Item>, rate: 4}]}}
Supplier Quotation:
  values: {supplier: <Supplier>, items: [{item_code: <Item>, qty: 2, rate: 4}]}
  change: {items: [{idx: 1, qty: 3}]}
Supplier Quotation > Purchase Order: {values: {schedule_date: <today+9>}}
Supplier Quotation > Quotation: {values: {party_name: <Customer>}}
Purchase Order:
  values: {supplier: <Supplier>, schedule_date: <today+9>, items: [{item_code: <Item>, qty: 2, rate: 4}]}
  change: {items: [{idx: 1, qty: 3}]}
Purchase Order > Purchase Invoice: {values: {bill_no: <new>}}
Purchase Receipt > Purchase Invoice: {values: {bill_no: <new>}}
update_order_items on Purchase Order: {args: {items: [{name: <it.items.0.name>, qty: 3}]}}
set_order_status on Purchase Order: {args: {status: On Hold}}

Item/subcontracted:
  values: {is_sub_contracted_item: 1, item_defaults: [{company: <Company>, default_warehouse: <Warehouse>}]}
BOM/subcontracted: {values: {item: <Item/subcontracted>, items: [{item_code: <Item>, qty: 1}]}, after: [Stock Entry/stock]}
Purchase Order/subcontracted:
  values:
    {supplier: <Supplier>, is_subcontracted: 1, schedule_date: <today+9>, supplier_warehouse: <Warehouse/second>,
     set_warehouse: <Warehouse>, items: [{item_code: <Item/service>, qty: 2, rate: 4, fg_item: <BOM/subcontracted.item>, fg_item_qty: 2}]}
Subcontracting Order: {source: Purchase Order/subcontracted, change: {supplier_warehouse: <Warehouse/third>}}
Sales Order/subcontracted:
  values:
    {customer: <Customer>, is_subcontracted: 1, delivery_date: <today+9>,
     items: [{item_code: <Item/service>, qty: 2, rate: 9, fg_item: <BOM/of a customer's parts.item>, fg_item_qty: 2}]}
Item/customer's part: {values: {is_customer_provided_item: 1, is_purchase_item: 0}}
BOM/of a customer's parts: {values: {item: <fresh Item/subcontracted>, items: [{item_code: <Item/customer's part>, qty: 1}]}}
Warehouse/customer's: {values: {parent_warehouse: <Warehouse/root>, customer: <Customer>}}
Subcontracting Inward Order:
  source: Sales Order/subcontracted
  values: {customer_warehouse: <Warehouse/customer's>, items: [{idx: 1, delivery_warehouse: <Warehouse>}]}
Subcontracting Receipt: {source: Subcontracting Order, after: [Stock Entry/second stock]}
