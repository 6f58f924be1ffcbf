release_billed:
  description: What was invoiced, by customer.
  aliases: ["release billed"]
  grain: A row for each customer
  default_period: last_90_days
  params:
    territory: {type: link, doctype: Territory}
  columns: {amount: money}
  order: -amount
  sql: |
    SELECT customer, SUM(base_net_total) AS amount FROM `tabSales Invoice`
    WHERE company = :company AND docstatus = 1 AND posting_date BETWEEN :from_date AND :to_date
      {% if territory %} AND territory IN :territory {% endif %}
    GROUP BY 1
  notes: [Net of tax.]
