Address:
  domain: general
  concept: A postal address, kept as its own record and tied through links to customers, suppliers, leads or our company.
  concept_zh: 单独保存的通讯地址，通过关联表挂到客户、供应商、线索或本公司名下。
  aliases: [billing address, shipping address, delivery address, postal address, ship-to, 地址, 收货地址, 账单地址, 送货地址, 通讯地址]
  key_fields: [address_title, address_type, address_line1, city, country, address_line2, state, pincode, phone, email_id, is_primary_address, is_shipping_address, disabled, links.link_doctype, links.link_name]
  pitfalls:
    - "There is no customer or supplier field: add a links row with link_doctype and link_name, and search by that row too."
    - Setting is_primary_address (preferred for billing) or is_shipping_address clears that flag on the party's other address.

Contact:
  domain: general
  concept: A person with phone numbers and emails, tied through links to the customers, suppliers or leads that they speak for.
  concept_zh: 联系人及其电话和邮箱，通过关联表挂到所代表的客户、供应商或线索名下。
  aliases: [contact person, point of contact, phone book, contact details, 联系人, 联系方式, 通讯录, 对接人]
  key_fields: [full_name, email_id, mobile_no, company_name, designation, first_name, last_name, phone, is_primary_contact, email_ids.email_id, email_ids.is_primary, phone_nos.phone, phone_nos.is_primary_mobile_no, phone_nos.is_primary_phone, links.link_doctype, links.link_name]
  pitfalls:
    - email_id, phone and mobile_no are overwritten on save. Write rows in email_ids and phone_nos and set their primary flags.
    - company_name is only text; a links row is what ties the person to a Customer or Supplier.
    - An email that matches a login ties that user to this Contact, which can show them the linked customer's records on the portal.
  hidden: [user]

Gender:
  domain: people
  concept: One of the gender options offered on employees, contacts and leads; the option is the record's name.
  concept_zh: 员工、联系人和线索上可选的性别选项。
  aliases: [sex, gender option, 性别, 性别选项]
  key_fields: [gender]

Salutation:
  domain: general
  concept: A form of address, such as Mr, Ms or Dr, put before a person's name.
  concept_zh: 与姓名连用的称呼，如先生、女士、博士。
  aliases: [honorific, courtesy title, 称谓, 称呼]
  key_fields: [salutation]
