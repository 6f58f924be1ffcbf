UOM: {find: [{name: Nos}, {enabled: 1}]}
Item Group/root: {find: [{is_group: 1}]}
Item Group: {values: {parent_item_group: <Item Group/root>}, change: {is_group: 1}}
Warehouse/root: {find: [{company: <Company>, is_group: 1}]}
Warehouse: {values: {parent_warehouse: <Warehouse/root>}}
Warehouse/second: {values: {parent_warehouse: <Warehouse/root>}}
Warehouse/third: {values: {parent_warehouse: <Warehouse/root>}}

Item: {values: {item_defaults: [{company: <Company>, default_warehouse: <Warehouse>}]}}
Item/service: {values: {is_stock_item: 0}}
Item/in batches: {values: {has_batch_no: 1}}
Item/serial: {values: {has_serial_no: 1, serial_no_series: <new>-.###}}
Item/replaceable: {values: {allow_alternative_item: 1}}
Item Alternative:
  values: {item_code: <Item/replaceable>, alternative_item_code: <fresh Item/replaceable>}
  change: {two_way: 1}
Item Attribute:
  values: {item_attribute_values: [{attribute_value: Small, abbr: S}]}
  change: {item_attribute_values: [{attribute_value: Large, abbr: L}]}
Manufacturer: {}
Price List: {values: {selling: 1, buying: 1}, change: {buying: 0}}
Item Price: {values: {item_code: <fresh Item>, price_list_rate: 10}, change: {price_list_rate: 11}}
Batch: {values: {batch_id: <new>, item: <Item/in batches>}}
Serial No: {values: {item_code: <Item/serial>}, change: {warranty_expiry_date: <today+365>}}
Putaway Rule: {values: {item_code: <fresh Item>, capacity: 50}, change: {capacity: 60}}
Stock Entry Type: {values: {purpose: Material Transfer}, change: {add_to_transit: 1}}

Stock Entry Type/receipt: {find: [{purpose: Material Receipt}]}
Stock Entry Type/issue: {find: [{purpose: Material Issue}]}
Stock Entry Type/transfer: {find: [{purpose: Material Transfer}]}
Stock Entry Type/repack: {find: [{purpose: Repack}]}
Stock Entry/stock:
  values: {stock_entry_type: <Stock Entry Type/receipt>, to_warehouse: <Warehouse>, items: [{item_code: <Item>, qty: 500, basic_rate: 4}]}
Stock Entry/second stock:
  values: {stock_entry_type: <Stock Entry Type/receipt>, to_warehouse: <Warehouse/second>, items: [{item_code: <Item>, qty: 50, basic_rate: 4}]}
Stock Entry/serial:
  values: {stock_entry_type: <Stock Entry Type/receipt>, to_warehouse: <Warehouse>, items: [{item_code: <Item/serial>, qty: 3, basic_rate: 4}]}
Stock Entry/batch:
  values:
    {stock_entry_type: <Stock Entry Type/receipt>, to_warehouse: <Warehouse>,
     items: [{item_code: <Item/in batches>, batch_no: <Batch>, qty: 9, basic_rate: 4}]}
Stock Entry/issue:
  values: {stock_entry_type: <Stock Entry Type/issue>, from_warehouse: <Warehouse>, items: [{item_code: <Item>, qty: 1}]}
  after: [Stock Entry/stock]
Stock Entry/repack:
  values:
    stock_entry_type: <Stock Entry Type/repack>
    items: [{item_code: <Item>, qty: 2, s_warehouse: <Warehouse>}, {item_code: <fresh Item>, qty: 1, t_warehouse: <Warehouse>}]
  after: [Stock Entry/stock]
Stock Entry:
  values:
    {stock_entry_type: <Stock Entry Type/transfer>, from_warehouse: <Warehouse>, to_warehouse: <Warehouse/second>,
     items: [{item_code: <Item>, qty: 2}]}
  after: [Stock Entry/stock]
  change: {items: [{idx: 1, qty: 3}]}
Stock Entry/in transit:
  values:
    {stock_entry_type: <Stock Entry Type/transfer>, add_to_transit: 1, from_warehouse: <Warehouse>,
     to_warehouse: <Warehouse/second>, items: [{item_code: <Item>, qty: 2}]}
  after: [Stock Entry/stock]
Stock Entry > Stock Entry: {source: Stock Entry/in transit, values: {to_warehouse: <Warehouse/third>}}
Purchase Receipt > Stock Entry: {values: {to_warehouse: <Warehouse/second>}}
Stock Reconciliation:
  values: {purpose: Stock Reconciliation, items: [{item_code: <Item>, warehouse: <Warehouse/third>, qty: 7, valuation_rate: 4}]}
  after: [Stock Entry/stock]
  change: {items: [{idx: 1, qty: 8}]}

Delivery Note:
  values: {customer: <Customer>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
  after: [Stock Entry/stock]
  change: {items: [{idx: 1, qty: 3}]}
Delivery Note/unsubmitted:
  values: {customer: <Customer>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
  draft: true
Delivery Note/serial and batch:
  values:
    {customer: <Customer>, set_warehouse: <Warehouse>,
     items: [{item_code: <Item/serial>, qty: 1, rate: 10}, {item_code: <Item/in batches>, batch_no: <Batch>, qty: 2, rate: 10}]}
  after: [Stock Entry/serial, Stock Entry/batch]
Packing Slip: {source: Delivery Note/unsubmitted, change: {gross_weight_pkg: 3}}
Pick List: {source: Sales Order, change: {group_same_items: 1}}
Pick List > Stock Entry: {source: Material Request > Pick List}
Driver: {}
Vehicle: {}
Delivery Trip:
  source: Delivery Note
  values: {vehicle: <Vehicle>, driver: <Driver>, departure_time: <now>}
  change: {departure_time: <today+1> 09:00:00}
Shipment:
  source: Delivery Note
  values:
    {pickup_address_name: <Address/company>, pickup_date: <today+1>, description_of_content: Goods,
     shipment_parcel: [{length: 10, width: 10, height: 10, weight: 1}]}

Purchase Receipt:
  values: {supplier: <Supplier>, items: [{item_code: <Item>, qty: 2, rate: 4}]}
  change: {items: [{idx: 1, qty: 3}]}
Purchase Receipt/to inspect:
  values: {supplier: <Supplier>, items: [{item_code: <Item/inspected>, qty: 2, rate: 4, warehouse: <Warehouse>}]}
  draft: true
Landed Cost Voucher:
  source: Purchase Receipt
  values: {taxes: [{description: Freight, amount: 3, expense_account: <Account/freight>}]}
  change: {taxes: [{idx: 1, amount: 4}]}
Quality Inspection Parameter: {}
Quality Inspection Template:
  values: {item_quality_inspection_parameter: [{specification: <Quality Inspection Parameter>, numeric: 0, value: Whole}]}
  change: {item_quality_inspection_parameter: [{idx: 1, value: Sound}]}
Item/inspected: {values: {inspection_required_before_purchase: 1}}
Quality Inspection:
  values:
    {inspection_type: Incoming, reference_type: Purchase Receipt, reference_name: <fresh Purchase Receipt/to inspect>,
     item_code: <Item/inspected>}
Serial and Batch Bundle:
  values:
    {item_code: <Item/in batches>, warehouse: <Warehouse>, type_of_transaction: Inward, voucher_type: Stock Entry,
     entries: [{batch_no: <Batch>, qty: 1}]}
  change: {entries: [{idx: 1, qty: 2}]}
  draft: true
