Lower Deduction Certificate:
  domain: accounts
  concept: An Indian tax certificate that lets tax be withheld from a supplier at a lower rate, up to an amount and between two dates.
  concept_zh: 印度税务机关出具的低税率扣缴证明，在有效期和限额内对该供应商按较低税率代扣。
  aliases: [LDC, lower TDS certificate, 低税率扣缴证明]
  key_fields: [supplier, tax_withholding_category, rate, valid_upto, certificate_limit, certificate_no, valid_from, fiscal_year, company]
  hidden: [pan_no]
  read_only: true

South Africa VAT Settings:
  domain: accounts
  concept: Names the ledger accounts that South Africa's VAT Audit Report treats as VAT for a company.
  concept_zh: 指定某公司的哪些科目在南非增值税审计报表中算作增值税。
  aliases: [SARS VAT accounts, 南非增值税设置]
  key_fields: [company, vat_accounts.account]
  read_only: true

UAE VAT Settings:
  domain: accounts
  concept: Names the ledger accounts that count as VAT in a company's UAE VAT 201 return and reverse-charge postings.
  concept_zh: 指定某公司用于阿联酋 VAT 201 申报表和反向征税的增值税科目。
  aliases: [VAT 201 accounts, 阿联酋增值税设置]
  key_fields: [company, uae_vat_accounts.account]
  read_only: true
