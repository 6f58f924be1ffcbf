payments:
  description: Money that came into and went out of the cash and bank accounts.
  aliases:
    - $payment
    - $payment $amount|$by|total|$customer|$supplier|received|made
    - $payment $amount|total $customer|$supplier|received|made
    - money|cash|$payment came_in|come_in|went_out|go_out|gone_out|in_and_out|inflow|outflow|received|collected|paid_out
    - money|cash|$payment $amount came_in|come_in|went_out|go_out|gone_out|in_and_out|received|collected|paid_out
    - $amount pay|paid|collect|receive|收|付
    - $amount pay|paid|collect|receive|收|付 $customer|$supplier|us|out
    - $customer|$supplier pay|paid|receive|collect
    - receive|collect pay|paid
    - cash_flow|cashflow|inflow|outflow|cash_in_vs|cash_out|现金流|流入|流出|收支|进账|出账|到账|流水
  grain: '{{ "One row" if by == "total" else "A row for each " ~ by }}'
  params:
    by: {type: choice, options: [total, day, week, month, party, voucher_type]}
    account: {type: link, doctype: Account, narrows: accounts, about: a cash or bank account}
    customer: {type: link, doctype: Customer}
    supplier: {type: link, doctype: Supplier}
  columns: {received: money, paid: money, net: money}
  lists:
    accounts: "{{ books.cash_accounts() }} {% if account %} AND name IN :account {% endif %}"
    revaluations: "{{ books.revaluations() }}"
    cancelled: "{{ books.cancelled_but_live() }}"
    with_cash_charges: >-
      SELECT parent FROM `tabPayment Entry Deduction` WHERE account IN :accounts
      UNION SELECT parent FROM `tabAdvance Taxes and Charges` WHERE account_head IN :accounts
  sql: |
    {% set shared = by == "party" or customer or supplier %}
    {# A payment that moves money only one way needs no netting, so it is pooled with its like. #}
    {% set pooled = "p.docstatus = 1 AND p.payment_type IN ('Receive', 'Pay') AND p.name NOT IN :with_cash_charges" %}
    {% set party %}
      IF(p.name IS NOT NULL, p.party, (
        SELECT IF(MIN(o.party) <> MAX(o.party), '(several)', MIN(o.party)) FROM `tabGL Entry` o
        WHERE o.voucher_no = g.voucher_no AND o.voucher_type = g.voucher_type AND o.party <> '' AND o.is_cancelled = 0))
    {% endset %}
    {# A journal's money is shared among the rows on its other side, by their amounts. #}
    {% macro other_side(row) -%}
      {{ row }}.voucher_no = v.journal AND {{ row }}.voucher_type = 'Journal Entry' AND {{ row }}.is_cancelled = 0
      AND {{ row }}.posting_date = v.posting_date AND {{ row }}.account NOT IN :accounts
      AND ({{ row }}.credit - {{ row }}.debit) * v.net > 0
    {%- endmacro %}
    SELECT {{ books.key("posting_date", {"party": "IFNULL(NULLIF(party, ''), '(none)')", "voucher_type": "voucher_type"}) }},
      ELT(kind, 'Exchange differences, which move no money', 'Cancelled vouchers that the immutable ledger keeps')
        AS reconciling,
      SUM(IF(kind, 0, GREATEST(net, 0))) AS received, SUM(IF(kind, 0, GREATEST(-net, 0))) AS paid, SUM(net) AS net
    FROM (
      {% if shared %}
        SELECT v.posting_date, v.kind,
          {% if by == "party" %} IF(j.name IS NULL, v.party, j.party) AS party,
          {% elif by == "voucher_type" %} v.voucher_type, {% endif %}
          IF(j.name IS NULL, v.net, v.net * (j.credit - j.debit)
            / (SELECT SUM(k.credit - k.debit) FROM `tabGL Entry` k WHERE {{ other_side("k") }})) AS net
        FROM (
      {% endif %}
      {# Grouping by a digest is three times as fast as by a name. #}
      SELECT CAST(UNHEX(MD5(IF({{ pooled }}, CONCAT_WS(':', p.payment_type {{ ", p.party" if by == "party" }}),
          CONCAT(g.voucher_type, '/', g.voucher_no)))) AS BINARY(16)) AS voucher,
        {{ "g.posting_date" if by in books.times else "IF(p.docstatus = 1, NULL, g.posting_date)" }} AS posting_date,
        {% if by == "party" %} {{ party }} AS party, {% elif by == "voucher_type" %} g.voucher_type, {% endif %}
        {% if shared %} IF(g.voucher_type = 'Journal Entry', g.voucher_no, NULL) AS journal, {% endif %}
        CASE WHEN p.docstatus = 2 OR CONCAT(g.voucher_type, '/', g.voucher_no) IN :cancelled THEN 2
          ELSE g.voucher_no IN :revaluations AND g.voucher_type = 'Journal Entry' END AS kind,
        SUM(g.debit - g.credit) AS net
      FROM {{ books.postings([":accounts"], "LEFT JOIN `tabPayment Entry` p
        ON g.voucher_type = 'Payment Entry' AND p.name = g.voucher_no") }} AND NOT g.is_opening <=> 'Yes'
      {% set parties = (("Customer", customer), ("Supplier", supplier)) | selectattr(1) | map("first") | list %}
      {% for type in parties %}
        AND (g.voucher_type, g.voucher_no) IN (
          SELECT voucher_type, voucher_no FROM `tabGL Entry` WHERE party_type = '{{ type }}' AND party IN :{{ type | lower }})
      {% endfor %}
      GROUP BY 1, 2 HAVING net <> 0 ORDER BY NULL
      {% if shared %}
        ) v LEFT JOIN `tabGL Entry` j ON {{ other_side("j") }}
        WHERE TRUE {% for type in parties %}
          AND (j.name IS NULL OR j.party_type = '{{ type }}' AND j.party IN :{{ type | lower }})
        {% endfor %}
      {% endif %}
    ) moved GROUP BY 1, kind
  order: '{{ books.order("received") }} -paid'
  provisional: ["{{ books.pending_pos() }}"]
  notes:
    - Each voucher's net effect on the accounts, so change given and transfers between them don't count.
    - '{% if customer or supplier or by == "party" %}A journal counts for each party by their share of it.{% endif %}'
  consults:
    [Journal Entry, Payment Entry, Payment Entry Deduction, Advance Taxes and Charges, Sales Invoice, Purchase Invoice]
  equals:
    - report: General Ledger
      filters:
        {company: ":company", from_date: ":from_date", to_date: ":to_date", include_default_book_entries: 1,
         categorize_by: Categorize by Voucher (Consolidated), account: [":accounts"]}
      only: {account: "{{ books.cash_accounts() }}"}
      values: {net: debit - credit}

cash_position:
  description: What is in the cash and bank accounts, or should be in each till.
  aliases:
    - $cash $amount|balance|position|on_hand|available|total|$by|余额
    - $cash $amount have|got|hold|left|in|有|剩
    - money|钱|资金 $amount have|got|left|available|账上|账户|手头|手上
    - $cash $left
    - in_the_bank|liquidity|头寸
    - $till
    - $till $amount|$cash|money|short|over|balance|expected|count|close|钱
    - $till $amount $cash|money|should
  grain: '{{ "A row for each account" if by == "account" else "A row for each till session and mode of payment" }}'
  time: as_of
  params:
    by: {type: choice, options: [account, till]}
    account: {type: link, doctype: Account, narrows: accounts, about: a cash or bank account}
  columns:
    {balance: money, opening_float: money, tenders: money, change_given: money, difference: money,
     takings: {kind: money, formula: tenders - change_given}}
  lists:
    accounts: "{{ books.cash_accounts() }} {% if account %} AND name IN :account {% endif %}"
  sql: |
    {% if by == "account" %}
      SELECT a.name AS account, a.account_currency AS currency, in_own_currency, balance FROM (
        SELECT g.account, SUM(g.debit) - SUM(g.credit) AS balance,
          SUM(g.debit_in_account_currency) - SUM(g.credit_in_account_currency) AS in_own_currency
        FROM {{ books.postings([":accounts"]) }} GROUP BY 1
      ) held JOIN tabAccount a ON a.name = held.account
    {% else %}
      WITH sessions AS (
        SELECT o.name, o.pos_profile, o.user, o.period_start_date AS opened, c.name AS closing,
          LEAST(IFNULL(c.period_end_date, {{ books.day_end }}), {{ books.day_end }}) AS closed
        FROM `tabPOS Opening Entry` o
        LEFT JOIN `tabPOS Closing Entry` c ON c.pos_opening_entry = o.name AND c.docstatus = 1
          AND c.period_end_date <= {{ books.day_end }}
        WHERE o.company = :company AND o.docstatus = 1 AND o.period_start_date <= {{ books.day_end }}
          AND (c.name IS NULL OR c.period_end_date >= :to_date)
      ), amounts AS (
        SELECT t.name, d.mode_of_payment, d.opening_amount AS opening_float, 0 AS tenders, 0 AS change_given
        FROM sessions t JOIN `tabPOS Opening Entry Detail` d ON d.parent = t.name
        {% for doctype in ("POS Invoice", "Sales Invoice") %}
          UNION ALL SELECT t.name, p.mode_of_payment, 0, p.base_amount, IF(p.name = (
            SELECT q.name FROM `tabSales Invoice Payment` q WHERE q.parent = s.name AND q.parenttype = p.parenttype
            ORDER BY q.account <=> s.account_for_change_amount DESC, q.type <=> 'Cash' DESC, q.idx LIMIT 1
          ), s.base_change_amount, 0)
          FROM sessions t STRAIGHT_JOIN `tab{{ doctype }}` s ON s.posting_date BETWEEN DATE(t.opened) AND DATE(t.closed)
            AND s.pos_profile = t.pos_profile AND s.owner = t.user AND s.docstatus = 1 AND s.is_pos
            AND TIMESTAMP(s.posting_date, s.posting_time) BETWEEN t.opened AND t.closed
            {% if doctype == "Sales Invoice" %} AND s.is_created_using_pos {% endif %}
          STRAIGHT_JOIN `tabSales Invoice Payment` p ON p.parent = s.name AND p.parenttype = '{{ doctype }}'
        {% endfor %}
      )
      SELECT t.pos_profile AS till, t.name AS session, IF(t.closing IS NULL, 'open', 'closed') AS status,
        a.mode_of_payment, SUM(opening_float) AS opening_float, SUM(tenders) AS tenders,
        SUM(change_given) AS change_given, SUM(opening_float + tenders - change_given) AS balance,
        c.closing_amount AS counted, c.closing_amount - SUM(opening_float + tenders - change_given) AS difference
      FROM amounts a JOIN sessions t USING (name)
      LEFT JOIN `tabPOS Closing Entry Detail` c ON c.parent = t.closing AND c.mode_of_payment = a.mode_of_payment
      {% if account %}
        WHERE a.mode_of_payment IN (SELECT parent FROM `tabMode of Payment Account` WHERE default_account IN :account)
      {% endif %}
      GROUP BY t.name, a.mode_of_payment
    {% endif %}
  order: '{{ "-balance" if by == "account" else "till session mode_of_payment" }}'
  provisional: ['{% if by == "account" %}{{ books.pending_pos() }}{% endif %}']
  notes:
    - >-
      {% if by == "account" %}The books' balances, at the rates they were posted at. A bank's statement may differ.
      {% else %}Sessions that were open on that day: the float, plus tenders, less change given.{% endif %}
  consults: [Mode of Payment Account]
  equals:
    - report: Trial Balance
      filters:
        {company: ":company", fiscal_year: ":fiscal_year", from_date: ":fiscal_year_start", to_date: ":to_date",
         include_default_book_entries: 1}
      only: {account: "{{ books.cash_accounts() }}"}
      key: {account: account}
      values: {balance: closing_debit - closing_credit}
    - report: POS Closing Entry
      params: {by: till}
      each:
        as_of: >-
          SELECT DISTINCT DATE(period_end_date) FROM `tabPOS Closing Entry`
          WHERE company = :company AND docstatus = 1 AND period_end_date <= {{ books.day_end }} ORDER BY 1 DESC LIMIT 5
      sql: |
        SELECT c.pos_opening_entry, d.mode_of_payment, d.expected_amount
        FROM `tabPOS Closing Entry` c JOIN `tabPOS Closing Entry Detail` d ON d.parent = c.name
        WHERE c.company = :company AND c.docstatus = 1 AND DATE(c.period_end_date) = :to_date
      key: {session: pos_opening_entry, mode_of_payment: mode_of_payment}
      values: {balance: expected_amount}
      keys_from: report
