Source Document:
  domain: accounts
  concept: A scanned bill, receipt or statement whose figures a person has checked; it is evidence and posts nothing itself.
  concept_zh: 经人工核对金额的发票、收据或单据扫描件，用作记账依据，本身不记账。
  aliases: [checked scan, supporting document, 原始凭证]
  key_fields: [party, number, date, total, currency, direction, net, tax, company, file, lines.net, lines.tax]
  pitfalls:
    - Cite it in a step's evidence, by doctype and name. It is matched in full, and serves one entry.
    - For a file that has none yet, give the evidence as file and figures; the person checks them as they confirm.
  read_only: true
