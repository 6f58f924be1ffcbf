Print Heading:
  domain: general
  concept: An alternative title, such as Proforma Invoice, to print on a transaction; it changes nothing about what the document posts.
  concept_zh: 打印单据时可替换的标题（如形式发票），不改变单据的性质和记账。
  aliases: [printed title, document heading, 打印标题, 单据打印抬头]
  key_fields: [print_heading, description]
