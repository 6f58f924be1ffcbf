purchases:
  description: What suppliers billed, net of returns, discounts and tax.
  aliases:
    - $buy
    - $buy $amount|$by|total|trend|volume
    - $buy $amount|$top $supplier|from|$stock|$item
    - $spend $supplier|$stock|$buy|materials|goods
    - $spend $amount|$top|$by $supplier|$stock|$buy|materials|goods|with
    - $supplier $top|billed|invoiced
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  params:
    by: {type: choice, options: [supplier, item, item_group, total, day, week, month]}
    supplier: {type: link, doctype: Supplier}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
  columns: {purchases: money, qty: quantity}
  sql: |
    SELECT {{ books.key("p.posting_date", {"supplier": "p.supplier", "item": "l.item_code", "item_group": "l.item_group"}) }},
      {% if by in ("item", "item_group") %}
        IF(l.item_code <> '', NULL, 'Bill lines without an item') AS reconciling,
      {% endif %}
      {% if by == "item" %} SUM(l.stock_qty) AS qty, l.stock_uom AS uom, {% endif %}
      SUM(l.base_net_amount) AS purchases
    FROM {{ books.bill_lines() }} {{ books.item_filters("l.item_code", "l.item_group") }}
      {% if supplier %} AND p.supplier IN :supplier {% endif %}
    GROUP BY 1 {% if by in ("item", "item_group") %}, 2 {% endif %}
  order: '{{ books.order("purchases") }}'
  notes:
    - Submitted bills by posting date, for stock, services and assets. Orders and unbilled receipts don't count.
    - Nor do opening bills and transfers within the company.
  equals:
    - report: Item-wise Purchase Register
      filters: {company: ":company", from_date: ":from_date", to_date: ":to_date"}
      only: {invoice: "SELECT DISTINCT p.name FROM {{ books.bill_lines() }}"}
      key: {supplier: supplier}
      values: {purchases: amount}

supplier_price_variance:
  description: What each supplier charged for one item, against the average and the cheapest.
  aliases:
    - $supplier $price
    - $supplier $price $compare|$top|$bottom|$amount|$by|$buy|pay|paid
    - $supplier $price $compare|$top|$bottom|$amount $buy|pay|paid|$item|$by
    - $buy|pay|paid $price
    - $buy $price $compare|$top|$bottom|$amount
    - price_variance|ppv|overpay|overcharge|cheapest|比价|价差|进价|采购价|进货价|最便宜
    - $price $top|$bottom|$compare|than who|for|on
    - $buy|pay|paid spread|vary|variance|differ|range
    - $supplier pay_more|pay_less|pay_too_much
  grain: A row for each supplier
  default_period: last_12_months
  params:
    item: {type: link, doctype: Item, required: true}
    supplier: {type: link, doctype: Supplier}
  columns:
    qty: quantity
    amount: money
    above_cheapest: money
    lowest_price: rate
    highest_price: rate
    percent_above_average: percent
    price: {kind: rate, formula: amount / qty if qty > 0}
  sql: |
    SELECT * FROM (
      SELECT supplier, qty, uom, amount, lowest_price, highest_price, last_billed,
        100 * (unit * SUM(qty) OVER () / SUM(amount) OVER () - 1) AS percent_above_average,
        IFNULL(qty * (unit - MIN(unit) OVER ()), 0) AS above_cheapest
      FROM (
        SELECT p.supplier, l.stock_uom AS uom, SUM(l.stock_qty) AS qty, SUM(l.base_net_amount) AS amount,
          IF(SUM(l.stock_qty) > 0, SUM(l.base_net_amount) / SUM(l.stock_qty), NULL) AS unit,
          MIN(IF(l.stock_qty > 0, l.base_net_amount / l.stock_qty, NULL)) AS lowest_price,
          MAX(IF(l.stock_qty > 0, l.base_net_amount / l.stock_qty, NULL)) AS highest_price,
          MAX(IF(l.stock_qty > 0, p.posting_date, NULL)) AS last_billed
        FROM {{ books.bill_lines() }} AND l.item_code IN :item GROUP BY 1
      ) billed
    ) compared {% if supplier %} WHERE supplier IN :supplier {% endif %}
  order: price
  notes:
    - Prices are for one stock unit, in company currency, before tax, weighted by quantity and net of returns.
    - "`above_cheapest` is what the same quantity would have cost less from the cheapest supplier."
  equals:
    - report: Item-wise Purchase Register
      each:
        item: >-
          SELECT l.item_code FROM {{ books.bill_lines() }} AND l.item_code <> ''
          GROUP BY 1 ORDER BY COUNT(DISTINCT p.supplier) DESC, 1 LIMIT 5
      filters: {company: ":company", from_date: ":from_date", to_date: ":to_date", item_code: ":item"}
      only: {invoice: "SELECT DISTINCT p.name FROM {{ books.bill_lines() }}"}
      key: {supplier: supplier}
      values: {amount: amount, qty: stock_qty}
