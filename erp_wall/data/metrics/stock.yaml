stock_value:
  description: Stock on hand, and what it cost.
  aliases:
    - $stock $worth|$amount|balance|level|on_hand|total|$by|数量|余额
    - $stock $worth $amount|total|$by|warehouse
    - how_many we_have|i_have|we_got
    - $amount on_hand|in_stock|left|in_the_warehouse|还剩|还有
    - $stock $worth|money|cash|capital|资金 in|hold|sitting|tied|占
    - $stock $worth|$money $top
    - closing|opening|ending $stock
    - 库存|存货
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  time: as_of
  params:
    by: {type: choice, options: [item, item_group, warehouse, total]}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
    warehouse: {type: link, doctype: Warehouse, applies_permissions: true}
  columns: {stock_value: money, qty: quantity}
  sql: |
    SELECT {{ books.key("", {"item": "i.name", "item_group": "i.item_group", "warehouse": "stock.warehouse"}) }},
      {% if by == "item" or item %} SUM(stock.qty) AS qty, i.stock_uom AS uom, {% endif %}
      SUM(stock.value) AS stock_value
    FROM {{ books.stock() }} GROUP BY 1
    HAVING stock_value <> 0 {% if by == "item" or item %} OR qty <> 0 {% endif %}
  order: -stock_value
  provisional:
    ["{{ books.pending_pos() }}", "{{ books.unfinished_reposts() }}", "{{ books.no_perpetual_inventory() }}"]
  notes: ["From the stock ledger at the end of the day, at cost, in stock units."]
  equals:
    - report: Stock Balance
      filters: {company: ":company", from_date: ":to_date", to_date: ":to_date"}
      key: {item: item_code}
      values: {stock_value: bal_val, qty: bal_qty}

stock_turnover:
  description: How many times stock was sold through, and for how many days what is left would last.
  aliases:
    - $stock turnover|turn|turn_over|rotation|velocity|sell_through|周转
    - $stock turnover|turn|turn_over|周转 $amount|$by|ratio|rate|times|fast|quickly|often|率|天数
    - turnover_ratio|turnover_rate|dio|dsi|周转
    - days_of|weeks_of|months_of|days_on|days_in $stock|cover|supply|hand
    - how_many days_of|weeks_of|months_of $stock|cover|supply
    - $stock cover|coverage|days|可售天数
    - $stock|$item how_long|how_many_days|how_many_weeks|how_many_months will|would|does|take last|run_out|sell|sit
    - $stock|$item how_long|how_many_days stay|sit|remain|before|until
    - $stock how_fast|how_quickly|how_often $sell|move|go_through
    - $stock 够卖|能卖|能撑|够用|可以卖|卖完 多久|多少天|几天|几个月|多长时间
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  default_period: last_12_months
  params:
    by: {type: choice, options: [item_group, item, total]}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
    warehouse: {type: link, doctype: Warehouse, applies_permissions: true}
  columns:
    opening_value: money
    closing_value: money
    cost_of_sales: money
    turnover: {kind: rate, formula: 2 * cost_of_sales / (opening_value + closing_value)}
    days_of_stock: {kind: percent, formula: closing_value * _days / cost_of_sales if cost_of_sales > 0}
    _days: most
  lists: {transfers: "{{ books.transfer_lines() }}"}
  sql: |
    {# Over all warehouses, the two halves of a transfer cancel out. #}
    {% set is_sale = books.is_demand if warehouse else books.is_sale %}
    SELECT {{ books.key("", {"item": "i.name", "item_group": "i.item_group"}) }},
      SUM(stock.opening) AS opening_value, SUM(stock.value) AS closing_value, -SUM(stock.sold) AS cost_of_sales,
      LEAST(:days_elapsed, DATEDIFF(LEAST(:to_date, :today), MIN(stock.earliest)) + 1) AS _days
    FROM {{ books.stock("MIN(e.posting_datetime) AS earliest,
      SUM(IF(e.posting_datetime < :from_date, e.stock_value_difference, 0)) AS opening,
      SUM(IF(e.posting_datetime >= :from_date AND " ~ is_sale ~ ", e.stock_value_difference, 0)) AS sold,") }}
    GROUP BY 1 HAVING opening_value <> 0 OR closing_value <> 0 OR cost_of_sales <> 0
  order: -closing_value
  provisional: ["{{ books.pending_pos() }}", "{{ books.unfinished_reposts() }}"]
  notes:
    - Turnover is cost of sales over the mean of opening and closing value, for this period, not for a year.
    - Days of stock is closing value over daily cost of sales, from the day first stocked if that is later.
    - Transfers and write-offs are not sales.
  equals:
    - report: Stock Balance
      filters: {company: ":company", from_date: ":from_date", to_date: ":to_date"}
      params: {by: item}
      key: {item: item_code}
      values: {closing_value: bal_val}

dead_stock:
  description: Stock that has stopped selling or sells slowly, and the capital tied up in it.
  aliases:
    - $dead
    - $dead $stock|$item|sku
    - $dead $stock|$item money|cash|capital|tied|stuck|locked|$worth|资金|占|压
    - $unsold days|weeks|months|year|ages|since|long|while|天|个月|半年|一年|很久|长期|一直
    - $unsold $stock|$item days|weeks|months|year|ages|since|long|while|天|个月|半年|一年|很久|长期|一直
    - $unsold $stock|$item|anything|what
    - $unsold $stock|$item $money|$worth|tied|stuck|locked
    - sitting|stuck|lying shelf|shelves|warehouse|around|forever|long
  grain: A row for each item
  time: as_of
  params:
    days: {type: int, default: 90, about: dead after so many days without demand}
    slow_days: {type: int, default: 180, about: slow when stock would last longer}
    status: {type: choice, options: [dead_and_slow, dead, slow]}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
    warehouse: {type: link, doctype: Warehouse}
  columns: {qty: quantity, capital: money, dead: money, slow: money}
  lists: {transfers: "{{ books.transfer_lines() }}"}
  sql: |
    {% set recent = "e.posting_datetime >= :to_date - INTERVAL :days - 1 DAY" %}
    SELECT item, IF(demand > 0, 'slow', 'dead') AS status, qty, uom, last_sold,
      IF(demand > 0, ROUND(qty * :days / demand), NULL) AS days_of_stock,
      capital, IF(demand > 0, 0, capital) AS dead, IF(demand > 0, capital, 0) AS slow
    FROM (
      SELECT i.name AS item, i.stock_uom AS uom, SUM(stock.qty) AS qty, SUM(stock.value) AS capital,
        DATE(MAX(stock.last_sold)) AS last_sold, MIN(stock.earliest) AS earliest,
        IFNULL(MAX(used.qty), 0) - SUM(stock.sold) AS demand
      FROM {{ books.stock("MIN(e.posting_datetime) AS earliest,
        MAX(IF(e.actual_qty < 0 AND " ~ books.is_demand ~ ", e.posting_datetime, NULL)) AS last_sold,
        SUM(IF(" ~ recent ~ " AND " ~ books.is_demand ~ ", e.actual_qty, 0)) AS sold,") }}
      LEFT JOIN (
        SELECT e.item_code, -SUM(e.actual_qty) AS qty FROM (
          {% for doctype, consumes in (
            ("Stock Entry", "purpose IN ('Manufacture', 'Material Consumption for Manufacture', 'Repack')"),
            ("Subcontracting Receipt", "NOT is_return")) %}
          {{ "UNION ALL" if not loop.first }} SELECT name, '{{ doctype }}' AS type FROM `tab{{ doctype }}`
          WHERE {{ consumes }} AND posting_date > :to_date - INTERVAL :days DAY
          {% endfor %}
        ) made STRAIGHT_JOIN `tabStock Ledger Entry` e ON e.voucher_no = made.name AND e.voucher_type = made.type
        WHERE {{ books.movements() }} AND e.actual_qty < 0 GROUP BY 1
      ) used ON used.item_code = i.name
      GROUP BY 1
    ) items
    WHERE qty > 0 AND earliest < :to_date - INTERVAL :days - 1 DAY AND (
      demand <= 0 AND :status <> 'slow' OR demand > 0 AND qty * :days > :slow_days * demand AND :status <> 'dead')
  order: status -capital
  provisional: ["{{ books.pending_pos() }}", "{{ books.unfinished_reposts() }}"]
  notes:
    - Demand is sales net of returns, and use in manufacture, also by a subcontractor. Transfers and write-offs are not demand.
    - Capital is stock at cost. An item first stocked within `days` is too new to judge, and is left out.
  consults: [Stock Entry, Subcontracting Receipt]
  equals:
    - report: Stock Balance
      filters: {company: ":company", from_date: ":to_date", to_date: ":to_date"}
      keys_from: metric
      key: {item: item_code}
      values: {capital: bal_val, qty: bal_qty}

movers:
  description: The items that sold most, or least.
  aliases:
    - $mover
    - $mover $item|$top|$bottom|$by
    - $top|$bottom $item
    - $top|$bottom $sell|$sales $item|what|什么|哪
    - $top|$bottom $item $by $sales|quantity|units|volume
    - $item|what never_sold|never_sell|never_been_sold|zero_sales|从来没卖|从未卖|从没卖
  grain: A row for each item
  default_period: last_90_days
  params:
    direction: {type: choice, options: [top, bottom]}
    rank_by: {type: choice, options: [qty, revenue]}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
  columns: {qty: quantity, revenue: money}
  sql: |
    SELECT l.item_code AS item, SUM(l.stock_qty) AS qty, l.stock_uom AS uom, SUM(l.base_net_amount) AS revenue
    FROM {{ books.invoice_lines() }}
    WHERE {{ books.sold() }} AND l.item_code <> '' AND NOT l.is_fixed_asset AND NOT s.represents_company <=> s.company
    GROUP BY 1
    {% if direction == "bottom" %}
      UNION ALL SELECT name, 0, stock_uom, 0 FROM tabItem
      WHERE is_sales_item AND NOT disabled AND NOT has_variants AND NOT is_fixed_asset
        {{ books.item_filters("name", "item_group") }}
    {% endif %}
  order: '{{ "-" if direction == "top" }}{{ rank_by }} item'
  provisional: ["{{ books.pending_pos() }}"]
  notes:
    - Submitted invoice lines, net of returns, in stock units. Transfers and asset sales don't count.
    - '{% if direction == "bottom" %}Every item that is for sale counts, also one that never sold.{% endif %}'
  equals:
    - report: Item-wise Sales Register
      filters: {company: ":company", from_date: ":from_date", to_date: ":to_date"}
      only:
        invoice: >-
          SELECT name FROM `tabSales Invoice` s WHERE {{ books.sold() }} AND NOT s.represents_company <=> s.company
        item_code: SELECT name FROM tabItem WHERE NOT is_fixed_asset AND :company <> ''
      key: {item: item_code}
      values: {qty: stock_qty, revenue: amount}

serial_history:
  description: Where a serial number came from and went, with its supplier, invoices, warranty and returns.
  aliases:
    - $serial
    - $serial $amount|$supplier|$customer|$sell|$buy|history|who|where|when|invoice|return|warranty|保修|退
    - $serial $supplier|$customer|who|when|which $sell|$buy|come_from|came_from|return|invoice
    - $one_unit trace|track|history|$supplier|$customer|return|warranty|哪家|谁|退
    - $one_unit trace|track|history $buy|$sell|$sales
    - under_warranty|in_warranty|out_of_warranty|warranty_expire|warranty_end|保修期|质保期|在保|过保
  grain: A row for each movement, oldest first. `totals` holds the latest of each fact.
  time: as_of
  params:
    serial_no: {type: link, doctype: Serial No, required: true}
  columns:
    {qty: count, item: last, status: last, supplier: last, purchase_invoice: last, customer: last,
     sales_invoice: last, warranty_from: last, warranty_until: last, under_warranty: last}
  sql: |
    {% macro field(doctypes, name) -%}
      CASE e.voucher_type {% for doctype in doctypes if may(doctype) %}
        WHEN '{{ doctype }}' THEN (SELECT v.{{ name }} FROM `tab{{ doctype }}` v WHERE v.name = e.voucher_no)
      {% endfor %} WHEN '' THEN NULL END
    {%- endmacro %}
    {% macro invoice(doctype, links) -%}
      {% if may(doctype) %} IF(e.voucher_type = '{{ doctype }}', e.voucher_no, COALESCE({% for link in links %}
        (SELECT MIN(l.parent) FROM `tab{{ doctype }} Item` l WHERE l.docstatus = 1 AND l.qty * e.actual_qty
          {{ "<" if doctype == "Sales Invoice" else ">" }} 0 AND l.{{ link }}), {% endfor %} NULL))
      {% else %} NULL {% endif %}
    {%- endmacro %}
    {% set delivered = "(SELECT d.%s FROM `tabDelivery Note Item` d WHERE d.name = e.voucher_detail_no)" %}
    {% set received = "(SELECT r.%s FROM `tabPurchase Receipt Item` r WHERE r.name = e.voucher_detail_no)" %}
    {% set is_purchase = "(e.voucher_type IN ('Purchase Receipt', 'Purchase Invoice') AND e.voucher_detail_no NOT IN :transfers)" %}
    {% set covered = "(e.actual_qty < 0 AND " ~ books.is_demand ~ " AND warranty_days > 0)" %}
    SELECT e.posting_date AS date, e.item_code AS item,
      CASE WHEN {{ books.is_demand }} THEN IF(e.actual_qty < 0, 'sold', 'returned by customer')
        WHEN {{ is_purchase }} THEN IF(e.actual_qty > 0, 'bought', 'returned to supplier')
        ELSE IF(e.actual_qty > 0, 'moved in', 'moved out') END AS status,
      e.voucher_no AS voucher, e.warehouse, SIGN(e.actual_qty) AS qty,
      {# An empty text, unlike NULL, keeps an earlier sale's or purchase's fact out of the totals. #}
      IF({{ is_purchase }}, IFNULL({{ field(("Purchase Receipt", "Purchase Invoice"), "supplier") }}, ''), NULL) AS supplier,
      IF({{ is_purchase }} AND e.actual_qty > 0, IFNULL({{ invoice("Purchase Invoice", ["pr_detail = e.voucher_detail_no"]
        + (["name = " ~ received % "purchase_invoice_item", "po_detail = NULLIF(" ~ received % "purchase_order_item" ~ ", '')"]
          if may("Purchase Receipt") else [])) }}, ''), NULL) AS purchase_invoice,
      IF({{ books.is_demand }}, IFNULL({{ field(("Delivery Note", "Sales Invoice"), "customer") }}, ''), NULL) AS customer,
      IF({{ books.is_demand }} AND e.actual_qty < 0, IFNULL({{ invoice("Sales Invoice", ["dn_detail = e.voucher_detail_no"]
        + (["name = " ~ delivered % "si_detail", "so_detail = NULLIF(" ~ delivered % "so_detail" ~ ", '')"]
          if may("Delivery Note") else [])) }}, ''), NULL) AS sales_invoice,
      IF({{ covered }}, e.posting_date, NULL) AS warranty_from,
      IF({{ covered }}, e.posting_date + INTERVAL warranty_days DAY, NULL) AS warranty_until,
      IF({{ covered }} AND :to_date <= e.posting_date + INTERVAL warranty_days DAY, 'yes', 'no') AS under_warranty
    FROM (
      SELECT n.name, n.item_code, COALESCE(NULLIF(n.warranty_period, 0), CAST(i.warranty_period AS SIGNED)) AS warranty_days
      FROM `tabSerial No` n JOIN tabItem i ON i.name = n.item_code WHERE n.name IN :serial_no
    ) unit STRAIGHT_JOIN `tabStock Ledger Entry` e ON e.item_code = unit.item_code
    WHERE {{ books.movements() }} AND IF(e.serial_and_batch_bundle <> '',
      e.serial_and_batch_bundle IN (SELECT parent FROM `tabSerial and Batch Entry` WHERE serial_no IN :serial_no),
      LOCATE(CONCAT('\n', unit.name, '\n'), CONCAT('\n', REGEXP_REPLACE(TRIM(e.serial_no), ' *[,\r\n] *', '\n'), '\n')))
    ORDER BY e.posting_datetime, e.creation
  provisional: ["{{ books.pending_pos() }}"]
  notes:
    - Built from stock movements, since a return clears the Serial No's own customer and warranty date.
    - A warranty runs from the sale for the item's warranty period, and ends with a return.
    - >-
      {% if not (may("Sales Invoice") and may("Purchase Invoice") and may("Delivery Note") and may("Purchase Receipt")) %}
      Parties and invoices are left out where the principal may not read the voucher.{% endif %}
  consults: [Serial and Batch Entry]
  equals:
    - report: Serial No Ledger
      each: {serial_no: "SELECT name FROM `tabSerial No` WHERE company = :company ORDER BY modified DESC LIMIT 5"}
      filters: {item_code: ":serial_item", serial_no: ":serial_no", posting_date: ":to_date", posting_time: "23:59:59"}
      only: {company: "SELECT :company"}
      key: {voucher: voucher_no, warehouse: warehouse}
      values: {qty: qty}
  lists:
    serial_item: SELECT item_code FROM `tabSerial No` WHERE name IN :serial_no AND :company <> ''
    transfers: "{{ books.transfer_lines() }}"
