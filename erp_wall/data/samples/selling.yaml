Customer Group/root: {find: [{is_group: 1}]}
Customer Group: {values: {parent_customer_group: <Customer Group/root>}, change: {payment_terms: <Payment Terms Template>}}
Territory/root: {find: [{is_group: 1}]}
Territory: {values: {parent_territory: <Territory/root>}, change: {territory_manager: <Sales Person>}}
Sales Person: {}
Country: {find: [{name: <Company.country>}]}
Customer:
  values:
    {customer_group: <Customer Group>, territory: <Territory>, default_price_list: <Price List>, email_id: <new>@example.com,
     address_line1: 1 Main Street, city: Springfield, country: <Country>}
Address: {values: {address_title: <new>, links: [{link_doctype: Customer, link_name: <Customer>}]}}
Address/company:
  values: {address_title: <new>, address_type: Warehouse, links: [{link_doctype: Warehouse, link_name: <Warehouse>}]}
Contact: {values: {first_name: <new>, links: [{link_doctype: Customer, link_name: <Customer>}]}}

Lead: {values: {first_name: <new>, company_name: <new>}, change: {job_title: <new>}}
Lead > Customer: {values: {customer_group: <Customer Group>}}
Lead > Quotation: {values: {items: [{item_code: <Item>, qty: 2, rate: 10}]}}
Prospect: {values: {company_name: <new>}}
Prospect > Customer: {values: {customer_group: <Customer Group>}}
Opportunity:
  values: {opportunity_from: Customer, party_name: <Customer>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
Opportunity/of a lead: {source: Lead}
Opportunity > Customer: {source: Opportunity/of a lead, values: {customer_group: <Customer Group>}}
Opportunity > Supplier Quotation: {values: {supplier: <Supplier>}}
Market Segment: {values: {market_segment: <new>}}
Opportunity Lost Reason: {values: {lost_reason: <new>}}
Sales Stage: {values: {stage_name: <new>}}
Contract: {values: {party_type: Customer, party_name: <Customer>}}
Appointment: {values: {scheduled_time: <today+9> 10:00:00}}

Quotation:
  values: {party_name: <Customer>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
  change: {items: [{idx: 1, qty: 3}]}
Quotation > Sales Order: {values: {delivery_date: <today+9>}}
Blanket Order:
  values: {blanket_order_type: Selling, customer: <Customer>, to_date: <today+90>, items: [{item_code: <Item>, qty: 20, rate: 9}]}
Blanket Order/purchasing:
  values: {blanket_order_type: Purchasing, supplier: <Supplier>, to_date: <today+90>, items: [{item_code: <Item>, qty: 20, rate: 3}]}
Blanket Order > Sales Order: {values: {delivery_date: <today+9>}}
Blanket Order > Purchase Order: {source: Blanket Order/purchasing, values: {schedule_date: <today+9>}}
Sales Order:
  values: {customer: <Customer>, delivery_date: <today+9>, items: [{item_code: <Item>, qty: 2, rate: 10}]}
  after: [Stock Entry/stock]
  change: {items: [{idx: 1, qty: 3}]}
Sales Order/of a product:
  values: {customer: <Customer>, delivery_date: <today+9>, items: [{item_code: <BOM.item>, qty: 2, rate: 50}]}
Sales Order/for maintenance:
  values: {customer: <Customer>, order_type: Maintenance, delivery_date: <today+9>, items: [{item_code: <Item/service>, qty: 1, rate: 50}]}
Sales Order > Material Request: {values: {schedule_date: <today+9>}}
Sales Order > Purchase Order: {values: {supplier: <Supplier>}}
Sales Order > Project: {values: {project_name: <new>}}
update_order_items on Sales Order: {args: {items: [{name: <it.items.0.name>, qty: 3}]}}
set_order_status on Sales Order: {args: {status: Closed}}
Installation Note:
  source: Delivery Note
  values: {inst_date: <today>}

Pricing Rule:
  values: {selling: 1, applicable_for: Customer, customer: <fresh Customer>, items: [{item_code: <Item>}], discount_percentage: 5}
  change: {discount_percentage: 6}
Pricing Rule/by coupon:
  values: {selling: 1, coupon_code_based: 1, items: [{item_code: <fresh Item>}], discount_percentage: 5}
Coupon Code: {values: {pricing_rule: <Pricing Rule/by coupon>}}
Promotional Scheme:
  values:
    {selling: 1, items: [{item_code: <fresh Item>}],
     price_discount_slabs: [{min_qty: 5, rate_or_discount: Discount Percentage, discount_percentage: 5}]}
  change: {valid_upto: <today+30>}
Product Bundle: {values: {new_item_code: <fresh Item/service>, items: [{item_code: <Item>, qty: 2}]}}
Shipping Rule:
  values: {account: <Account/income>, cost_center: <Cost Center>, calculate_based_on: Fixed, shipping_amount: 5}
  change: {shipping_amount: 6}

POS Profile:
  values:
    {company: <Company>, warehouse: <Warehouse>, currency: <Currency>, write_off_account: <Account>,
     write_off_cost_center: <Cost Center>, payments: [{mode_of_payment: <Mode of Payment>, default: 1}]}
POS Opening Entry:
  values: {pos_profile: <fresh POS Profile>, user: <fresh User>, balance_details: [{mode_of_payment: <Mode of Payment>, opening_amount: 50}]}
  change: {balance_details: [{idx: 1, opening_amount: 60}]}
POS Invoice:
  values:
    {customer: <Customer>, pos_profile: <POS Opening Entry.pos_profile>, items: [{item_code: <Item/service>, qty: 1, rate: 20}],
     taxes: [{charge_type: Actual, account_head: <Account/tax>, tax_amount: 1}],
     payments: [{mode_of_payment: <Mode of Payment>, amount: 21}]}
