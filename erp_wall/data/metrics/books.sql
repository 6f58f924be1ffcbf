{# Pieces that metrics share. A template reaches them as books.<name>. #}

{% set times = ("day", "week", "month") %}

{# The column that `by` asks for. `fields` maps each option that is not a time to its expression. #}
{% macro key(date, fields) -%}
  {% if by == "total" %} :company AS company
  {% elif by == "day" %} DATE({{ date }}) AS day
  {% elif by == "week" %} DATE({{ date }}) - INTERVAL WEEKDAY({{ date }}) DAY AS week
  {% elif by == "month" %} DATE_FORMAT({{ date }}, '%Y-%m') AS month
  {% else %} {{ fields[by] }} AS {{ by }}
  {% endif %}
{%- endmacro %}

{% macro order(measure) %}{{ by if by in times else "-" ~ measure }}{% endmacro %}

{% macro item_filters(code, group) -%}
  {% if item %} AND {{ code }} IN :item {% endif %}
  {% if item_group %} AND {{ group }} IN :item_group {% endif %}
{%- endmacro %}

{# The general ledger #}

{% macro accounts(condition) -%}
  SELECT name FROM tabAccount WHERE company = :company AND is_group = 0 AND {{ condition }}
{%- endmacro %}

{% macro cash_accounts() %}{{ accounts("account_type IN ('Bank', 'Cash')") }}{% endmacro %}

{# ERPNext posts the cost of a sale to whichever account the item or its group names. #}
{% macro cost_accounts() -%}
  {{ accounts("root_type = 'Expense'") }} AND (
    account_type = 'Cost of Goods Sold'
    OR name IN (SELECT default_expense_account FROM tabCompany WHERE name = :company)
    OR name IN (SELECT default_cogs_account FROM `tabItem Default` WHERE company = :company))
{%- endmacro %}

{% macro live() -%}
  g.is_cancelled = 0 AND g.posting_date BETWEEN :from_date AND :to_date
  AND (g.finance_book IS NULL OR g.finance_book = ''
    OR g.finance_book {{ "IN :finance_book" if finance_book | default(false) else "= :default_finance_book" }})
{%- endmacro %}

{# The rows that Profit and Loss counts. #}
{% macro postings(accounts, joins="") -%}
  `tabGL Entry` g FORCE INDEX (erp_wall_metrics) {{ joins }}
  WHERE ({% for list in accounts %}{{ " OR " if not loop.first }}g.account IN {{ list }}{% endfor %})
    AND {{ live() }} AND g.voucher_type <> 'Period Closing Voucher'
{%- endmacro %}

{% macro posted_by() -%}
  CASE WHEN g.voucher_type IN ('Sales Invoice', 'Delivery Note') THEN NULL
    ELSE CONCAT('Posted by ', g.voucher_type) END
{%- endmacro %}

{# Sales #}

{% set filtered = item | default(false) or item_group | default(false) or customer | default(false) %}
{% set by_lines = filtered or by | default("") in ("item", "item_group", "customer") %}

{% macro invoice_lines() -%}
  `tabSales Invoice` s FORCE INDEX (erp_wall_metrics)
  STRAIGHT_JOIN `tabSales Invoice Item` l FORCE INDEX (erp_wall_metrics) ON l.parent = s.name
{%- endmacro %}

{% macro sold(when="s.posting_date BETWEEN :from_date AND :to_date") -%}
  s.company = :company AND s.docstatus = 1 AND {{ when }} AND NOT s.is_opening <=> 'Yes'
  {{ item_filters("l.item_code", "l.item_group") }}
  {% if customer | default(false) %} AND s.customer IN :customer {% endif %}
{%- endmacro %}

{% macro sale_key(date="s.posting_date") -%}
  {{ key(date, {"item": "l.item_code", "item_group": "l.item_group", "customer": "s.customer",
    "account": "l.income_account"}) }}
{%- endmacro %}

{# Selects the key, `revenue`, the given columns, `reconciling` and `set_aside`. Lines that reach no
   income account are set aside or, with `earned_only`, left out. Transfers are always left out. #}
{% macro sales(more_columns, earned_only=false) -%}
  SELECT {{ "company" if by == "total" else by }}, revenue, {{ more_columns }}
    IF(kind = 1, 'Invoice lines without an item', NULL) AS reconciling,
    ELT(kind - 1, 'Invoiced, but deferred', 'Proceeds of assets sold') AS set_aside
  FROM (
    SELECT {{ sale_key() }},
      CASE WHEN s.represents_company = s.company THEN 4 WHEN l.is_fixed_asset THEN 3
        WHEN l.enable_deferred_revenue THEN 2
        {% if by in ("item", "item_group") %} WHEN IFNULL(l.item_code, '') = '' THEN 1 {% endif %}
        ELSE 0 END AS kind,
      {% if by == "item" %} SUM(l.stock_qty) AS qty, l.stock_uom AS uom, {% endif %}
      SUM(l.base_net_amount) AS revenue
    FROM {{ invoice_lines() }} WHERE {{ sold() }} GROUP BY 1, 2 ORDER BY NULL
  ) sales WHERE kind < {{ 2 if earned_only else 4 }}
{%- endmacro %}

{# Ledger rows of invoices that no submitted line of the period explains. `columns` may use g. #}
{% macro posted_without_lines(columns, accounts) -%}
  {% for source, link, line in (
    ("`tabSales Invoice`", "voucher_no", "Cancelled invoices that the immutable ledger keeps"),
    ("`tabProcess Deferred Accounting`", "against_voucher", "Deferred revenue now earned")) %}
  UNION ALL SELECT NULL, {{ columns }} '{{ line }}', NULL
  FROM {{ source }} d STRAIGHT_JOIN `tabGL Entry` g ON g.{{ link }} = d.name
  WHERE d.company = :company AND d.docstatus = {{ 2 if loop.first else 1 }} AND g.voucher_type = 'Sales Invoice'
    AND {{ live() }} AND ({% for list in accounts %}{{ " OR " if not loop.first }}g.account IN {{ list }}{% endfor %})
  {% endfor %}
{%- endmacro %}

{# The part of an invoice line that had been neither delivered nor credited by the end of a day. #}
{% macro undelivered(day=":to_date") -%}
  l.base_net_amount * LEAST(1, GREATEST(0,
    IF(l.so_detail <> '',
      (SELECT SUM(o.stock_qty) FROM `tabSales Invoice Item` o JOIN `tabSales Invoice` os ON os.name = o.parent
        WHERE o.so_detail = l.so_detail AND os.docstatus = 1 AND NOT os.update_stock AND NOT os.is_return
          AND (os.posting_date, os.name, o.idx) <= (s.posting_date, s.name, l.idx))
      - {{ delivered("so_detail = l.so_detail", day) }},
      l.stock_qty - {{ delivered("si_detail = l.name", day) }})
    + (SELECT IFNULL(SUM(c.stock_qty), 0) FROM `tabSales Invoice` cs
      STRAIGHT_JOIN `tabSales Invoice Item` c ON c.parent = cs.name
      WHERE cs.return_against = s.name AND cs.docstatus = 1 AND NOT cs.update_stock
        AND cs.posting_date <= {{ day }} AND c.sales_invoice_item = l.name)
  ) / l.stock_qty)
{%- endmacro %}

{% macro delivered(link, day) -%}
  (SELECT IFNULL(SUM(d.stock_qty), 0) FROM `tabDelivery Note Item` d
    STRAIGHT_JOIN `tabDelivery Note` n ON n.name = d.parent
    WHERE d.{{ link }} AND n.docstatus = 1 AND NOT n.is_return AND n.posting_date <= {{ day }})
{%- endmacro %}

{% macro billed_ahead() -%}
  s.update_stock = 0 AND l.stock_qty > 0 AND IFNULL(l.dn_detail, '') = '' AND NOT l.delivered_by_supplier
  AND NOT l.enable_deferred_revenue AND NOT s.represents_company <=> s.company
  AND (i.is_stock_item OR EXISTS (
    SELECT 1 FROM `tabProduct Bundle` b JOIN `tabProduct Bundle Item` p ON p.parent = b.name
    JOIN tabItem part ON part.name = p.item_code WHERE b.new_item_code = i.name AND part.is_stock_item))
{%- endmacro %}

{% macro awaiting_delivery() -%}
  {{ invoice_lines() }} STRAIGHT_JOIN tabItem i ON i.name = l.item_code WHERE {{ sold() }} AND {{ billed_ahead() }}
{%- endmacro %}

{# Lines of earlier invoices that had a delivery in the period, the last on caught_up.day. #}
{% macro delivered_late() -%}
  (SELECT name, MAX(day) AS day FROM (
    {% for link in ("l.name = d.si_detail", "l.so_detail = d.so_detail AND d.so_detail <> ''") %}
    {{ "UNION ALL" if not loop.first }} SELECT l.name, n.posting_date AS day FROM `tabDelivery Note` n
    STRAIGHT_JOIN `tabDelivery Note Item` d ON d.parent = n.name STRAIGHT_JOIN `tabSales Invoice Item` l ON {{ link }}
    WHERE n.company = :company AND n.docstatus = 1 AND n.posting_date BETWEEN :from_date AND :to_date
      AND IFNULL(l.dn_detail, '') = ''
    {% endfor %}) deliveries GROUP BY name) caught_up
  STRAIGHT_JOIN `tabSales Invoice Item` l ON l.name = caught_up.name
  STRAIGHT_JOIN `tabSales Invoice` s ON s.name = l.parent STRAIGHT_JOIN tabItem i ON i.name = l.item_code
  WHERE {{ sold("s.posting_date < :from_date") }} AND {{ billed_ahead() }}
{%- endmacro %}

{# Stock #}

{% set day_end = "TIMESTAMP(:to_date, '23:59:59.999999')" %}
{% set is_sale = "e.voucher_type IN ('Sales Invoice', 'Delivery Note')" %}

{# Stock that a delivery, a receipt or an invoice moved between two of the company's own warehouses. #}
{% macro transfer_lines() -%}
  SELECT DISTINCT e.voucher_detail_no FROM `tabStock Ledger Entry` e FORCE INDEX (erp_wall_metrics)
  STRAIGHT_JOIN `tabStock Ledger Entry` o ON o.voucher_detail_no = e.voucher_detail_no
  WHERE e.company = :company AND e.is_cancelled = 0 AND e.actual_qty > 0
    AND e.voucher_type IN ('Sales Invoice', 'Delivery Note'
      {% if serial_no | default(false) %} , 'Purchase Invoice', 'Purchase Receipt' {% endif %})
    {% if serial_no | default(false) %} AND e.item_code IN :serial_item {% endif %}
    AND o.is_cancelled = 0 AND o.actual_qty < 0 AND o.voucher_no = e.voucher_no
{%- endmacro %}

{# For a metric that lists those as `transfers`. #}
{% set is_demand = "(" ~ is_sale ~ " AND e.voucher_detail_no NOT IN :transfers)" %}

{% macro movements() -%}
  e.company = :company AND e.is_cancelled = 0 AND e.posting_datetime <= {{ day_end }}
  {% if warehouse | default(false) %} AND e.warehouse IN :warehouse {% endif %}
{%- endmacro %}

{# One row for each item and warehouse: `value`, `qty`, and the given sums over the movements e.
   The quantity is the last movement's balance, because a Stock Reconciliation moves 0. #}
{% macro stock(sums="") -%}
  (SELECT held.*, (
      SELECT b.qty_after_transaction FROM `tabStock Ledger Entry` b
      WHERE b.item_code = held.item_code AND b.warehouse = held.warehouse AND b.posting_datetime = held.latest
        AND b.is_cancelled = 0
      ORDER BY b.creation DESC LIMIT 1) AS qty
    FROM (
      SELECT e.item_code, e.warehouse, {{ sums }} MAX(e.posting_datetime) AS latest,
        SUM(e.stock_value_difference) AS value
      FROM `tabStock Ledger Entry` e FORCE INDEX (erp_wall_metrics)
      WHERE {{ movements() }} {% if item %} AND e.item_code IN :item {% endif %}
      GROUP BY e.item_code, e.warehouse
    ) held
  ) stock STRAIGHT_JOIN tabItem i ON i.name = stock.item_code {{ item_filters("i.name", "i.item_group") }}
{%- endmacro %}

{# Purchases #}

{% macro bill_lines() -%}
  `tabPurchase Invoice` p JOIN `tabPurchase Invoice Item` l ON l.parent = p.name
  WHERE p.company = :company AND p.docstatus = 1 AND p.posting_date BETWEEN :from_date AND :to_date
    AND NOT p.is_opening <=> 'Yes' AND NOT p.represents_company <=> p.company
{%- endmacro %}

{# Aging. What is set against a voucher that has no entry of its own by the date, such as an order, a
   later invoice or a credit note, is a stray: it counts under the credited invoice, or else its own voucher. #}
{% macro aging(party, invoice, named) -%}
  {% set party_type = party | capitalize %}
  {% set type = "COALESCE(IF(credited.name IS NULL, stray.voucher_type, NULL), o.voucher_type)" %}
  {% set voucher = "COALESCE(credited.name, stray.voucher_no, o.voucher)" %}
  {% set posted = "COALESCE(credited.posting_date, stray.posting_date, o.posted)" %}
  {% set age %} IFNULL(o.age, DATEDIFF(:to_date, {% if based_on == "posting_date" %} {{ posted }} {% else %} COALESCE(
    CASE WHEN credited.name IS NOT NULL THEN credited.due_date
      WHEN BINARY {{ type }} = '{{ invoice }}' THEN stray.due_date
      WHEN BINARY {{ type }} = 'Journal Entry' THEN
        (SELECT j.due_date FROM `tabJournal Entry` j WHERE j.name = {{ voucher }} AND j.bill_no <> '')
    END, {{ posted }}) {% endif %})) {% endset %}
  SELECT {{ party }}, {% if by == "voucher" %} voucher_type, voucher, {% endif %} SUM(amount) AS outstanding,
    {% for name in ("not_due", "days_0_30", "days_31_60", "days_61_90", "days_91_120", "over_120") %}
    SUM(IF(bucket = {{ loop.index0 - 1 }}, amount, 0)) AS {{ name }},
    {% endfor %}
    SUM(credits) AS of_which_credits, MAX(oldest_days) AS oldest_days, NULL AS outside_totals
  FROM (
    SELECT o.party AS {{ party }},
      {% if by == "voucher" %} {{ type }} AS voucher_type, {{ voucher }} AS voucher, {% endif %}
      CASE WHEN {{ age }} < 0 THEN -1 ELSE LEAST(({{ age }} - 1) DIV 30, 4) END AS bucket,
      SUM(IFNULL(stray.amount, o.balance)) AS amount,
      SUM(IF(credited.name IS NULL AND IFNULL(stray.amount, o.balance) > 0, NULL, IFNULL(stray.amount, o.balance))) AS credits,
      MAX(IF(o.posted IS NOT NULL AND o.balance > 0, {{ age }}, NULL)) AS oldest_days
    FROM (
      {# A long column makes MariaDB store these rows packed, which is faster than at their full width. #}
      SELECT account, against_voucher_no AS voucher, party, against_voucher_type AS voucher_type,
        CAST(NULL AS CHAR(600)) AS packing,
        SUM(amount) AS balance, SUM(amount_in_account_currency) AS in_own_currency,
        MIN(IF(BINARY voucher_no = against_voucher_no, posting_date, NULL)) AS posted,
        {# Known here for nearly every voucher: an invoice that has a due date. #}
        {% if based_on == "posting_date" %} NULL {% else %} IF(BINARY against_voucher_type = '{{ invoice }}',
          DATEDIFF(:to_date, MIN(IF(BINARY voucher_no = against_voucher_no, due_date, NULL))), NULL)
        {% endif %} AS age
      FROM `tabPayment Ledger Entry` FORCE INDEX (erp_wall_metrics)
      WHERE account IN :accounts AND delinked = 0 AND posting_date <= :to_date
        {% if named %} AND party IN :{{ party }} {% endif %}
        {# The index has no party_type, and parties of two types can share a name. #}
        AND (party NOT IN :other_parties OR name IN (
          SELECT name FROM `tabPayment Ledger Entry` WHERE party IN :other_parties AND party_type = '{{ party_type }}'))
      GROUP BY account, against_voucher_no, party, against_voucher_type
      HAVING balance <> 0 OR posted IS NULL
    ) o
    LEFT JOIN `tabPayment Ledger Entry` stray FORCE INDEX (erp_wall_metrics) ON o.posted IS NULL
      AND stray.account = o.account AND stray.against_voucher_no = o.voucher AND stray.party = o.party
      AND stray.party_type = '{{ party_type }}'
      AND stray.against_voucher_type = o.voucher_type AND stray.delinked = 0 AND stray.posting_date <= :to_date
    LEFT JOIN `tab{{ invoice }}` note ON note.name = stray.against_voucher_no AND o.voucher_type = '{{ invoice }}'
      AND note.is_return AND NOT note.update_outstanding_for_self AND note.posting_date <= :to_date
    LEFT JOIN `tab{{ invoice }}` credited ON credited.name = note.return_against
    WHERE (o.posted IS NULL OR o.in_own_currency <> 0 OR o.voucher IN :revaluations)
    GROUP BY {{ "1, 2, 3, 4" if by == "voucher" else "1, 2" }} ORDER BY NULL
  ) aged
  GROUP BY {{ "1, 2, 3" if by == "voucher" else "1" }}
  HAVING outstanding <> 0 {% if by != "voucher" %} OR MAX(oldest_days) IS NOT NULL {% endif %}
  {% if not named %}
  UNION ALL SELECT NULL, {% if by == "voucher" %} NULL, NULL, {% endif %} SUM(amount), 0, 0, 0, 0, 0, 0, 0, NULL,
    CONCAT(party_type, ' balances on the same accounts')
  {# The `party` condition is redundant, but it avoids a second scan of the accounts' entries. #}
  FROM {{ other_party_entries(party_type) }} AND party IN :other_parties AND posting_date <= :to_date
  GROUP BY party_type
  {% endif %}
{%- endmacro %}

{% macro other_party_entries(party_type) -%}
  `tabPayment Ledger Entry` WHERE party_type <> '{{ party_type }}' AND account IN :accounts AND delinked = 0
{%- endmacro %}

{% macro revaluations() -%}
  SELECT name FROM `tabJournal Entry` WHERE company = :company AND docstatus = 1
    AND voucher_type IN ('Exchange Rate Revaluation', 'Exchange Gain Or Loss')
{%- endmacro %}

{# With the immutable ledger, a cancelled voucher keeps its rows, and gets opposite ones on the day it is cancelled. #}
{% macro cancelled_but_live() -%}
  {% for doctype in ("Journal Entry", "Sales Invoice", "Purchase Invoice") %}
  {{ "UNION" if not loop.first }} SELECT CONCAT(g.voucher_type, '/', g.voucher_no)
  FROM `tab{{ doctype }}` d STRAIGHT_JOIN `tabGL Entry` g ON g.voucher_no = d.name AND g.voucher_type = '{{ doctype }}'
  WHERE d.company = :company AND d.docstatus = 2 AND g.is_cancelled = 0
  {% endfor %}
{%- endmacro %}

{# Reasons why a figure is provisional #}

{% macro pending_pos() -%}
  SELECT 'POS Invoices wait for their till to be closed. They are in no ledger yet, and not counted here. The figures are for all of them.' AS reason,
    COUNT(*) AS invoices, SUM(s.base_net_total) AS net_amount
  FROM `tabPOS Invoice` s
  WHERE s.company = :company AND s.docstatus = 1 AND s.posting_date BETWEEN :from_date AND :to_date
    AND IFNULL(s.consolidated_invoice, '') = '' HAVING invoices
{%- endmacro %}

{% macro unfinished_reposts() -%}
  SELECT 'ERPNext has not finished revaluing stock after a backdated entry, so costs and values may change.' AS reason,
    COUNT(*) AS reposts, MIN(posting_date) AS since
  FROM `tabRepost Item Valuation`
  WHERE company = :company AND docstatus = 1 AND status IN ('Queued', 'In Progress', 'Failed')
    AND posting_date <= :to_date HAVING reposts
{%- endmacro %}

{% macro no_perpetual_inventory() -%}
  {% if not perpetual %}
  SELECT CONCAT(:company, ' has no perpetual inventory: stock and its cost reach no account, so the stock ',
    'ledger and the accounts differ.') AS reason
  {% endif %}
{%- endmacro %}
