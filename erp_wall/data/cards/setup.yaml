Authorization Rule:
  domain: general
  concept: A limit on total or discount above which only a named role or user may submit a sales or purchase document.
  concept_zh: 购销单据的金额或折扣上限，超过后只有指定角色或用户才能提交。
  aliases: [approval limit, discount limit, 授权规则, 审批额度]
  key_fields: [transaction, based_on, value, approving_role, approving_user, company, system_role, system_user, master_name]
  pitfalls:
    - It does not cover Journal Entry or Payment Entry, and it refuses the submit rather than routing it to the approver.
  read_only: true

Branch:
  domain: people
  concept: An office or site that employees are assigned to; it is a label, with no books or stock of its own.
  concept_zh: 员工所属的分支机构或办公地点，只是标签，没有独立的账簿和库存。
  aliases: [branch office, work site, 分支机构, 办事处]
  key_fields: [branch]

Brand:
  domain: stock
  concept: The trade name that items are sold under, with optional default warehouse, price list and accounts for each company.
  concept_zh: 物料所属的品牌，可按公司设置默认仓库、价格表和科目。
  aliases: [brand name, trademark, 品牌, 商标]
  key_fields: [brand, description, brand_defaults.company, brand_defaults.default_warehouse, brand_defaults.default_price_list, brand_defaults.income_account]

Company:
  domain: general
  concept: One of your own legal entities, with its own books, currency and default accounts; not a customer's or supplier's firm.
  concept_zh: 本方的法人主体，有独立的账簿、本位币和默认科目；不是客户或供应商的公司。
  aliases: [legal entity, our company, subsidiary, organisation, base currency, 公司, 账套, 法人主体, 本位币]
  key_fields: [company_name, abbr, default_currency, country, parent_company, is_group, enable_perpetual_inventory, valuation_method, accounts_frozen_till_date, default_bank_account, default_cash_account, default_receivable_account, default_payable_account, default_income_account, default_expense_account, cost_center]
  pitfalls:
    - total_monthly_sales is a cached dashboard figure, not revenue; use run_metric.
    - With enable_perpetual_inventory off, stock movements post nothing to the accounts, so those show no cost of sales.
  hidden: [tax_id, registration_details]
  read_only: true

Currency Exchange:
  domain: accounts
  concept: The rate from one currency to another from a given date, which new foreign-currency documents take as their default.
  concept_zh: 某日起两种货币之间的汇率，新建外币单据时默认取用。
  aliases: [exchange rate, FX rate, forex rate, currency conversion, 汇率, 外币汇率, 记账汇率]
  key_fields: [date, from_currency, to_currency, exchange_rate, for_buying, for_selling]
  pitfalls:
    - exchange_rate is the units of to_currency for one from_currency. The reverse direction needs its own record.
    - Documents use the latest rate on or before their date. A new rate does not change documents already saved.

Customer Group:
  domain: selling
  concept: A node in the tree of customer categories, giving its customers a default price list, payment terms and credit limit.
  concept_zh: 客户分类树的节点，为所属客户提供默认价格表、付款条件和信用额度。
  aliases: [customer category, customer segment, 客户组, 客户分类, 客户类别]
  key_fields: [customer_group_name, parent_customer_group, is_group, default_price_list, payment_terms, credit_limits.company, credit_limits.credit_limit, accounts.company, accounts.account]
  pitfalls:
    - Customers belong to leaf nodes, so an equals filter on a parent group finds none; use "descendants of (inclusive)".

Department:
  domain: people
  concept: A unit in one company's organisation tree that employees belong to; costs are tracked by Cost Center instead.
  concept_zh: 公司组织架构中员工所属的部门；费用归集用的是成本中心。
  aliases: [dept, division, org unit, 部门, 组织架构]
  key_fields: [department_name, company, parent_department, is_group, disabled]
  pitfalls:
    - Its name usually ends in the company's abbreviation, as in "Sales - AB"; link to that full name.

Designation:
  domain: people
  concept: A job title given to employees, such as Accountant; unlike a Role, it grants no access.
  concept_zh: 员工的职位名称（如会计）；与角色不同，不授予任何权限。
  aliases: [job title, position, 职位, 岗位, 职务]
  key_fields: [designation_name, description]

Driver:
  domain: stock
  concept: A person who drives Delivery Trips, either your employee or a transporter's.
  concept_zh: 执行配送行程的司机，可以是本公司员工或承运商的人员。
  aliases: [delivery driver, truck driver, 司机, 驾驶员]
  key_fields: [full_name, status, cell_number, employee, transporter, expiry_date, address]
  pitfalls:
    - expiry_date is when the driving licence runs out.
  hidden: [license_number]

Email Digest:
  domain: general
  concept: A daily, weekly or monthly email of one company's key figures and open work, sent automatically to chosen users.
  concept_zh: 按日、周或月自动发给指定用户的公司经营数据及待办摘要邮件。
  aliases: [summary email, daily digest, 邮件摘要, 经营简报]
  key_fields: [company, frequency, enabled, income, expenses_booked, bank_balance, invoiced_amount, payables, recipients.recipient]
  pitfalls:
    - income, bank_balance and the like are ticks that choose what the email shows, not amounts.
  read_only: true

Employee:
  domain: people
  concept: A person who works for a company, with department, title, manager and dates of service; their login is a separate User.
  concept_zh: 公司的员工档案，含部门、职位、上级和入离职日期；登录账号是另外的用户记录。
  aliases: [staff, staff member, worker, personnel, colleague, headcount, 员工, 职员, 员工档案, 人员, 花名册]
  key_fields: [employee_name, status, department, designation, company, first_name, last_name, gender, date_of_joining, reports_to, branch, cell_number, company_email, relieving_date, holiday_list]
  pitfalls:
    - A new employee needs a date of birth, which is hidden from agents, so a person must create the record in Desk.
    - Saving with any status but Active disables the employee's login; saving as Active enables it.
    - Status Left needs relieving_date, and is refused while active employees still report to this one.
  hidden: [date_of_birth, date_of_retirement, bank_name, bank_ac_no, iban, ctc, salary_mode, salary_currency, passport_number, date_of_issue, valid_upto, place_of_issue, blood_group, health_details, marital_status, family_background, attendance_device_id, reason_for_leaving, feedback, external_work_history.salary, user_id, create_user_permission, create_user_automatically]

Employee Group:
  domain: people
  concept: A named list of employees that cuts across departments; membership is kept here, not on the Employee.
  concept_zh: 跨部门的员工名单；成员在此维护，不记录在员工档案上。
  aliases: [staff group, staff list, 员工组, 员工分组]
  key_fields: [employee_group_name, employee_list.employee, employee_list.employee_name]

Global Defaults:
  domain: general
  concept: The site's default company, country and currency, and whether documents show rounded totals and amounts in words.
  concept_zh: 全站默认的公司、国家和币种，以及单据是否取整、是否显示大写金额。
  aliases: [default company, default currency, 全局默认值, 默认公司]
  key_fields: [default_company, default_currency, country, disable_rounded_total, disable_in_words, hide_currency_symbol, default_distance_unit]
  read_only: true

Holiday List:
  domain: people
  concept: The non-working days in a date range, weekly days off included, that schedules for staff, workstations and support skip.
  concept_zh: 一段期间内的休息日（含每周休息日），供员工、工作站和客服排期时跳过。
  aliases: [holiday calendar, public holidays, days off, 节假日, 假期表, 工作日历]
  key_fields: [holiday_list_name, from_date, to_date, total_holidays, weekly_off, country, holidays.holiday_date, holidays.description, holidays.weekly_off, holidays.is_half_day]
  pitfalls:
    - Setting weekly_off or country adds no dates. Each day off must be its own row in holidays, between from_date and to_date.

Incoterm:
  domain: general
  concept: A standard trade term, such as FOB or CIF, saying who bears freight and risk; on a document it adds no charge.
  concept_zh: FOB、CIF 等国际贸易术语，说明运费和风险由谁承担，不会在单据上产生费用。
  aliases: [trade term, FOB, CIF, 贸易术语, 国际贸易条款]
  key_fields: [code, title, description]

Item Group:
  domain: stock
  concept: A node in the tree of product categories, giving its items default accounts, warehouse and tax templates.
  concept_zh: 物料分类树的节点，为所属物料提供默认科目、仓库和税费模板。
  aliases: [product category, item category, product group, product line, 物料组, 商品分类, 物料分类, 品类]
  key_fields: [item_group_name, parent_item_group, is_group, item_group_defaults.company, item_group_defaults.default_warehouse, item_group_defaults.income_account, item_group_defaults.expense_account, taxes.item_tax_template, taxes.tax_category]
  pitfalls:
    - An equals filter on a parent misses the items in its subgroups; use "descendants of (inclusive)". For a group's sales or margin, use run_metric.

Party Type:
  domain: accounts
  concept: Says which kinds of record, such as Customer or Employee, can be the party on a posting, and whether as receivable or payable.
  concept_zh: 规定客户、员工等哪些记录可作为分录的往来单位，以及属于应收还是应付。
  aliases: [counterparty type, 往来单位类型, 往来类型]
  key_fields: [party_type, account_type]
  read_only: true

Quotation Lost Reason:
  domain: selling
  concept: A reason, such as price too high, to choose from when a Quotation is marked Lost.
  concept_zh: 报价单标记为未成交时可选的原因，如价格过高。
  aliases: [lost quote reason, 报价失败原因, 报价未成交原因]
  key_fields: [order_lost_reason]

Sales Partner:
  domain: selling
  concept: An outside dealer, agent or affiliate who brings in sales for a commission; your own staff are Sales Persons.
  concept_zh: 带来销售并收取佣金的外部经销商或代理商；本公司的销售人员是业务员。
  aliases: [reseller, dealer, distributor, affiliate, 销售合作伙伴, 经销商, 代理商]
  key_fields: [partner_name, partner_type, territory, commission_rate, referral_code, show_in_website, targets.item_group, targets.fiscal_year, targets.target_amount, targets.distribution_id]
  pitfalls:
    - Commission is worked out on orders and invoices for reports only; nothing is posted or paid.
    - show_in_website publishes the partner on the public website.

Sales Person:
  domain: selling
  concept: One of your own sellers, or a team in the sales tree, who is credited with a share of sales and measured against targets.
  concept_zh: 本公司的业务员或销售团队节点，用于分配业绩、计算提成和考核目标。
  aliases: [salesperson, sales rep, salesman, sales target, 业务员, 销售员, 销售人员, 销售目标]
  key_fields: [sales_person_name, parent_sales_person, employee, enabled, commission_rate, is_group, targets.item_group, targets.fiscal_year, targets.target_qty, targets.target_amount, targets.distribution_id]
  pitfalls:
    - Sales are credited through a document's sales_team rows, whose allocated_percentage must total 100, not by who created it.

Supplier Group:
  domain: buying
  concept: A node in the tree of supplier categories, giving its suppliers default payment terms and a payable account.
  concept_zh: 供应商分类树的节点，为所属供应商提供默认付款条件和应付科目。
  aliases: [vendor category, supplier category, 供应商组, 供应商分类]
  key_fields: [supplier_group_name, parent_supplier_group, is_group, payment_terms, accounts.company, accounts.account]

Terms and Conditions:
  domain: general
  concept: Reusable wording printed on quotations, orders and invoices; due dates come from a Payment Terms Template instead.
  concept_zh: 打印在报价单、订单和发票上的通用条款文本；付款期限由付款条件模板决定。
  aliases: [T&C, standard terms, small print, 条款和条件, 条款模板]
  key_fields: [title, selling, buying, disabled]
  pitfalls:
    - The wording is a template that the server runs, so it is hidden from agents; a person edits it in Desk.
  hidden: [terms]

Territory:
  domain: selling
  concept: A node in the tree of sales regions that customers and their documents are assigned to, with a manager and targets.
  concept_zh: 销售区域树的节点，用于划分客户和单据，可设区域经理和销售目标。
  aliases: [sales region, sales area, region, 销售区域, 区域, 片区]
  key_fields: [territory_name, parent_territory, is_group, territory_manager, targets.item_group, targets.fiscal_year, targets.target_qty, targets.target_amount, targets.distribution_id]
  pitfalls:
    - An equals filter on a parent region misses those beneath it; use "descendants of (inclusive)".

UOM:
  domain: stock
  concept: A unit that quantities are counted in, such as Nos, Kg or Box, and whether it allows fractions.
  concept_zh: 数量的计量单位（如个、千克、箱），并规定是否必须为整数。
  aliases: [unit of measure, unit, measuring unit, 计量单位, 单位]
  key_fields: [uom_name, must_be_whole_number, enabled, symbol, category]
  pitfalls:
    - How many pieces a Box holds is set on each Item, in its uoms table, not here.

UOM Conversion Factor:
  domain: stock
  concept: A fixed ratio between two units that holds for every item, such as kilograms to grams; pack sizes belong on the Item.
  concept_zh: 适用于所有物料的固定单位换算（如千克与克）；包装规格应在物料上设置。
  aliases: [unit conversion, conversion ratio, 单位换算, 换算系数]
  key_fields: [from_uom, to_uom, value, category]
  pitfalls:
    - value is how many to_uom make one from_uom. An Item's own uoms row comes first.

Vehicle:
  domain: stock
  concept: A van, truck or car used on Delivery Trips, named by its plate; its book value and depreciation belong to an Asset.
  concept_zh: 用于配送的车辆，以车牌号命名；账面价值和折旧记录在资产中。
  aliases: [truck, van, fleet, 车辆, 车牌号]
  key_fields: [license_plate, make, model, last_odometer, employee, fuel_type, uom, company, end_date]
  pitfalls:
    - uom is the unit of fuel, and end_date is when the insurance ends.
  hidden: [chassis_no, policy_no]
