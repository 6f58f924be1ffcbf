Code List:
  domain: general
  concept: A published, versioned set of standard codes for electronic documents, such as UN/ECE units; its entries are Common Codes.
  concept_zh: 电子单据交换所用的标准代码表及其版本，如 UN/ECE 计量单位表，表内条目为通用代码。
  aliases: [EDI code list, genericode, 标准代码表, EDI代码表]
  key_fields: [title, publisher, version, canonical_uri, default_common_code, description]

Common Code:
  domain: general
  concept: One code from a Code List, mapped to the records, such as a UOM, that it stands for in electronic invoices.
  concept_zh: 标准代码表中的一个代码，以及它在电子发票中所对应的计量单位等系统记录。
  aliases: [EDI code, e-invoice code mapping, 通用代码, 标准代码映射]
  key_fields: [common_code, title, code_list, description, applies_to.link_doctype, applies_to.link_name]
  pitfalls:
    - Within one Code List, a record can be mapped to only one code.
