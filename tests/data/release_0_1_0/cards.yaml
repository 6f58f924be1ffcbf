version: 1
cards:
  Customer:
    domain: selling
    concept: A person or firm you sell to, with their default prices, payment terms and credit limit; what they owe is not stored here.
    concept_zh: 向其销售的个人或单位，含默认价格表、付款条件和信用额度；欠款不记录在此。
    aliases:
    - client
    - buyer
    - customer account
    - debtor
    - credit limit
    - customer master
    - 客户
    - 顾客
    - 客户档案
    - 购货单位
    - 信用额度
    key_fields:
    - customer_name
    - customer_group
    - territory
    - mobile_no
    - disabled
    - customer_type
    - email_id
    - customer_primary_contact
    - customer_primary_address
    - default_currency
    - default_price_list
    - payment_terms
    - tax_category
    - is_frozen
    - credit_limits.company
    - credit_limits.credit_limit
    pitfalls:
    - 'Search first: a repeated customer_name is not refused, it becomes a second customer such as "Acme - 1".'
    - On create, mobile_no and email_id make its Contact, and address_line1, city, state, pincode and country its Address. Change them there afterwards.
    - customer_group must not be a group node such as All Customer Groups.
    hidden:
    - tax_id
    read_only: false
