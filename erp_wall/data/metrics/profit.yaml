revenue:
  description: Income in the books, net of returns, discounts and tax.
  aliases:
    - $sales
    - $sales $amount|$by|trend|growth|compare
    - $sell $amount|$by|total|worth
    - $amount make|made|take|took|earn|bring_in|brought_in|invoiced|billed
    - $earn
    - $amount $buy|$spend from_us|with_us
    - $earn|$sales|$sell $group $top|$bottom|$by
    - $earn $money|$amount $top|$by
    - $customer $top|spend|spent
    - $customer $top buy|bought|spend|spent|$sales
    - $customer $amount buy|bought|spend|spent|purchase|买|消费
    - business|生意 $amount|how_was|how_is|怎么样|如何
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  params:
    by: {type: choice, options: [total, day, week, month, item, item_group, customer, account]}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
    customer: {type: link, doctype: Customer}
    finance_book: {type: link, doctype: Finance Book}
  columns: {revenue: money, qty: quantity}
  lists:
    income: "{{ books.accounts(\"root_type = 'Income'\") }}"
  sql: |
    {% if books.by_lines %}
      {{ books.sales("qty, uom," if by == "item" else "", earned_only=by != "item") }}
      {% if not books.filtered %}
        {{ books.posted_without_lines("SUM(g.credit - g.debit)," ~ ("NULL, NULL," if by == "item" else ""), [":income"]) }}
      {% endif %}
    {% else %}
      SELECT {{ books.key("g.posting_date", {"account": "g.account"}) }}, SUM(g.credit) - SUM(g.debit) AS revenue
      FROM {{ books.postings([":income"]) }} GROUP BY 1
    {% endif %}
  order: '{{ books.order("revenue") }}'
  ledger: |
    {% if books.by_lines and not books.filtered %}
      SELECT {{ books.posted_by() }} AS reconciling, SUM(g.credit) - SUM(g.debit) AS revenue
      FROM {{ books.postings([":income"]) }} GROUP BY g.voucher_type
    {% endif %}
  remainder: Other postings of invoices, such as charges, discounts and gains on assets
  provisional: ["{{ books.pending_pos() }}"]
  notes:
    - >-
      {% if not books.by_lines %}Every income account, by posting date, without period closing vouchers.
      {% elif books.filtered %}Submitted invoice lines only: journals and charges have no item, and are left out.
      {% else %}Rows are submitted invoice lines. With the reconciling lines, they come to the income accounts.
      {% endif %}
    - '{% if books.by_lines and by != "item" %}Asset sales and deferred revenue are in no row.{% endif %}'
    - Drafts, cancelled and opening invoices don't count, nor do transfers within the company.
  consults: [Process Deferred Accounting]
  equals:
    - report: Profit and Loss Statement
      filters:
        {company: ":company", filter_based_on: Date Range, period_start_date: ":from_date",
         period_end_date: ":to_date", periodicity: Yearly, include_default_book_entries: 1}
      params: {by: account}
      only: {account: "{{ books.accounts(\"root_type = 'Income'\") }}"}
      key: {account: account}
      values: {revenue: total}
    - report: Item-wise Sales Register
      filters: {company: ":company", from_date: ":from_date", to_date: ":to_date"}
      params: {by: item}
      only:
        invoice: >-
          SELECT name FROM `tabSales Invoice` s WHERE {{ books.sold() }} AND NOT s.represents_company <=> s.company
      key: {item: item_code}
      values: {revenue: amount, qty: stock_qty}

gross_margin:
  description: Revenue less what the goods sold had cost.
  aliases:
    - $margin
    - $margin $group $top|$bottom|$by
    - $margin $amount|$by|$top|$bottom|$sales|percent|rate|率
    - $margin $top|$bottom|$sales $item|$customer|$sell
    - $amount|percentage|percent|what make|made|earn on
    - $sales|$earn $left|after|minus|less cost
    - $sell|$sales below_cost|under_cost|at_a_loss|after_cost
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  params:
    by: {type: choice, options: [total, day, week, month, item, item_group, customer]}
    item: {type: link, doctype: Item}
    item_group: {type: link, doctype: Item Group}
    customer: {type: link, doctype: Customer}
    sort: {type: choice, options: [best, worst]}
    finance_book: {type: link, doctype: Finance Book}
  columns:
    revenue: money
    cost: money
    gross_margin: {kind: money, formula: revenue - cost}
    margin_percent: {kind: percent, formula: 100 * (revenue - cost) / revenue}
  lists:
    income: "{{ books.accounts(\"root_type = 'Income'\") }}"
    costs: "{{ books.cost_accounts() }}"
  sql: |
    {% set sums = "SUM(IF(g.account IN :income, g.credit - g.debit, 0)) AS revenue,
      SUM(IF(g.account IN :income, 0, g.debit - g.credit)) AS cost" %}
    {% if books.by_lines or not perpetual %}
      {{ books.sales("0 AS cost,", earned_only=true) }}
      UNION ALL SELECT {{ books.sale_key() }}, -SUM({{ books.undelivered() }}), 0, NULL,
        'Goods invoiced but not delivered'
      FROM {{ books.awaiting_delivery() }} GROUP BY 1
      UNION ALL SELECT {{ books.sale_key("caught_up.day") }},
        SUM({{ books.undelivered(":from_date - INTERVAL 1 DAY") }} - {{ books.undelivered() }}), 0, NULL,
        'Goods delivered now, but invoiced earlier'
      FROM {{ books.delivered_late() }} GROUP BY 1
      {# A movement names the line that caused it, so a bundle's parts cost on the bundle. #}
      {% set fields = {"item": "IFNULL(l.item_code, d.item_code)", "item_group": "IFNULL(l.item_group, d.item_group)",
        "customer": "IFNULL(s.customer, n.customer)"} %}
      UNION ALL SELECT {{ books.key("e.posting_datetime", fields) }}, 0, -SUM(e.stock_value_difference), NULL, NULL
      FROM `tabStock Ledger Entry` e FORCE INDEX (erp_wall_metrics)
      LEFT JOIN `tabSales Invoice Item` l ON BINARY e.voucher_type = 'Sales Invoice' AND l.name = e.voucher_detail_no
      LEFT JOIN `tabDelivery Note Item` d ON BINARY e.voucher_type = 'Delivery Note' AND d.name = e.voucher_detail_no
      LEFT JOIN `tabSales Invoice` s ON s.name = l.parent LEFT JOIN `tabDelivery Note` n ON n.name = d.parent
      WHERE e.posting_datetime >= :from_date AND {{ books.movements() }} AND {{ books.is_sale }}
        {{ books.item_filters(fields.item, fields.item_group) }}
        {% if customer %} AND {{ fields.customer }} IN :customer {% endif %}
      GROUP BY 1
      {% if not books.filtered %}
        {{ books.posted_without_lines(sums ~ ",", [":income", ":costs"] if perpetual else [":income"]) }}
      {% endif %}
    {% else %}
      SELECT {{ books.key("g.posting_date", {}) }}, SUM(g.credit) - SUM(g.debit) AS revenue, 0 AS cost
      FROM {{ books.postings([":income"]) }} GROUP BY 1
      UNION ALL SELECT {{ books.key("g.posting_date", {}) }}, 0, SUM(g.debit) - SUM(g.credit)
      FROM {{ books.postings([":costs"]) }} GROUP BY 1
    {% endif %}
  order: '{{ "gross_margin" if sort == "worst" else books.order("gross_margin") }}'
  ledger: |
    {% if (books.by_lines or not perpetual) and not books.filtered %}
      SELECT {{ books.posted_by() }} AS reconciling, SUM(g.credit) - SUM(g.debit) AS revenue
        {% if perpetual %} , 0 AS cost {% endif %}
      FROM {{ books.postings([":income"]) }} GROUP BY g.voucher_type
      {% if perpetual %}
        UNION ALL SELECT {{ books.posted_by() }}, 0, SUM(g.debit) - SUM(g.credit)
        FROM {{ books.postings([":costs"]) }} GROUP BY g.voucher_type
      {% endif %}
    {% endif %}
  remainder: Other postings of invoices and deliveries, such as charges, discounts and gains on assets
  provisional:
    - "{{ books.pending_pos() }}"
    - "{{ books.unfinished_reposts() }}"
    - "{{ books.no_perpetual_inventory() }}"
    - |
      SELECT 'Some goods were invoiced but not delivered by the end of the period: their cost is still to come.' AS reason,
        ROUND(SUM({{ books.undelivered() }}), :precision) AS revenue
      FROM {{ books.awaiting_delivery() }} HAVING revenue
    - |
      SELECT 'Some goods were delivered but are not yet invoiced: their cost counts, their revenue does not.' AS reason,
        COUNT(*) AS deliveries
      FROM `tabDelivery Note` n
      WHERE n.company = :company AND n.docstatus = 1 AND n.posting_date BETWEEN :from_date AND :to_date
        AND n.status IN ('To Bill', 'Partially Billed') AND NOT n.represents_company <=> n.company HAVING deliveries
  notes:
    - >-
      {% if not books.by_lines and perpetual %}The income accounts less the cost of sales accounts.
      {% elif books.filtered %}Submitted invoice lines less the stock ledger's cost. Journals and charges are left out.
      {% else %}Rows are invoice lines less the stock ledger's cost. The reconciling lines bring them to the accounts.
      {% endif %}
    - '{% if books.by_lines %}Asset sales and deferred revenue are in no row.{% endif %}'
    - This is not net profit. Rent, salaries and other expenses are not taken off.
    - Cost counts on the day that goods leave stock. A credit note without stock reverses no cost.
  consults: [Process Deferred Accounting, Company, Item Default, Product Bundle, Product Bundle Item]
  equals:
    - report: Profit and Loss Statement
      filters:
        {company: ":company", filter_based_on: Date Range, period_start_date: ":from_date",
         period_end_date: ":to_date", periodicity: Yearly, include_default_book_entries: 1}
      only: {account: "{{ books.accounts(\"root_type = 'Income'\") }}"}
      values: {revenue: total}
    - report: Profit and Loss Statement
      filters:
        {company: ":company", filter_based_on: Date Range, period_start_date: ":from_date",
         period_end_date: ":to_date", periodicity: Yearly, include_default_book_entries: 1}
      when: perpetual
      only: {account: "{{ books.cost_accounts() }}"}
      values: {cost: total}

expenses:
  description: Expenses in the books, cost of sales included.
  aliases:
    - $expense
    - $expense $amount|$by|$top|total|breakdown|trend
    - $overhead $amount|cost|$spend|pay|paid|bill|total
    - $overhead $amount cost|$spend|pay|paid|$expense
    - $overhead $spend|cost $amount on
    - $spend
    - $overhead day|week|month|quarter|year|月|年|季度
    - $expense|$spend|cost cost_center|cost_centre|department|成本中心|部门
    - cost|成本 $top|total|our|running|operating|fixed|breakdown
    - where money|钱 go|went|going|gone
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  params:
    by: {type: choice, options: [account, cost_center, total, day, week, month]}
    account: {type: link, doctype: Account, narrows: accounts, about: an expense account}
    cost_center: {type: link, doctype: Cost Center}
    finance_book: {type: link, doctype: Finance Book}
  columns: {expenses: money}
  lists:
    accounts: "{{ books.accounts(\"root_type = 'Expense'\") }} {% if account %} AND name IN :account {% endif %}"
  sql: |
    SELECT {{ books.key("g.posting_date", {"account": "g.account", "cost_center": "g.cost_center"}) }},
      SUM(g.debit) - SUM(g.credit) AS expenses
    FROM {{ books.postings([":accounts"]) }} {% if cost_center %} AND g.cost_center IN :cost_center {% endif %}
    GROUP BY 1 HAVING expenses <> 0
  order: '{{ books.order("expenses") }}'
  provisional: ["{{ books.unfinished_reposts() }}", "{{ books.no_perpetual_inventory() }}"]
  notes:
    - Every expense account, by posting date, without period closing vouchers. Accrued, whether or not paid.
  equals:
    - report: Profit and Loss Statement
      filters:
        {company: ":company", filter_based_on: Date Range, period_start_date: ":from_date",
         period_end_date: ":to_date", periodicity: Yearly, include_default_book_entries: 1}
      only: {account: "{{ books.accounts(\"root_type = 'Expense'\") }}"}
      key: {account: account}
      values: {expenses: total}
