Country:
  domain: general
  concept: A country as addresses and companies link to it, with its two-letter ISO code and time zones.
  concept_zh: 地址和公司所引用的国家或地区，含两位ISO代码和时区。
  aliases: [nation, country code, 国家, 国家或地区]
  key_fields: [country_name, code, time_zones, date_format]
  pitfalls:
    - Country fields take the English name, such as China, not the code.
  read_only: true

Currency:
  domain: accounts
  concept: A currency's code, symbol and smallest coin, which decides how totals are rounded; exchange rates are in Currency Exchange.
  concept_zh: 币种的代码、符号和最小面额（决定总额如何取整）；汇率另见汇率记录。
  aliases: [currency code, monetary unit, 币种, 货币, 币别]
  key_fields: [currency_name, enabled, symbol, fraction, fraction_units, smallest_currency_fraction_value, number_format]
  pitfalls:
    - Currency fields take the code, such as CNY or USD. Most currencies exist but are not enabled.
  read_only: true
