Account:
  domain: accounts
  concept: One node of a company's chart of accounts; only non-group accounts take postings. It stores no balance.
  concept_zh: 公司会计科目表中的一个科目，只有明细科目可以记账，科目本身不保存余额。
  aliases: [chart of accounts, COA, ledger account, GL account, account head, nominal code, 会计科目, 科目, 科目表, 明细科目]
  key_fields: [account_name, root_type, account_type, is_group, company, account_number, parent_account, account_currency, report_type, disabled, freeze_account, balance_must_be, tax_rate, account_category]
  pitfalls:
    - The name is "number - account name - company abbreviation", such as "Cash - AB". Look it up; each company has its own accounts.
    - root_type comes from parent_account, which must be a group of the same company.
    - 'A group account has no postings of its own: its balance is that of all its descendants.'

Account Category:
  domain: accounts
  concept: A reporting label that gathers accounts into one line of a financial statement template, whatever their place in the tree.
  concept_zh: 科目的报表归类，供财务报表模板按类取数，与科目的上下级无关。
  aliases: [statement line category, account classification, 科目类别, 报表项目分类]
  key_fields: [account_category_name, root_type, description]

Account Closing Balance:
  domain: accounts
  concept: Cumulative debits and credits by account and dimension, saved at each period close so that reports need not reread older postings.
  concept_zh: 期末结账时按科目和核算维度保存的累计借贷金额，供报表直接取期初数。
  aliases: [closing balance snapshot, carried forward balance, 科目期末余额, 结账余额快照]
  key_fields: [closing_date, account, debit, credit, company, cost_center, project, finance_book, account_currency, period_closing_voucher, is_period_closing_voucher_entry]
  pitfalls:
    - Each close repeats the earlier totals, so never add rows of different closing dates. These are not today's balances.
  read_only: true

Accounting Dimension:
  domain: accounts
  concept: Makes a doctype, such as Branch, an extra tag on postings beside cost center and project, by adding a field to transactions.
  concept_zh: 把分支机构等资料设为成本中心、项目之外的辅助核算项，并在各单据上增加对应字段。
  aliases: [financial dimension, analysis dimension, 辅助核算, 核算维度, 会计维度]
  key_fields: [label, document_type, fieldname, disabled, dimension_defaults.company, dimension_defaults.default_dimension, dimension_defaults.mandatory_for_pl, dimension_defaults.mandatory_for_bs]
  read_only: true

Accounting Dimension Filter:
  domain: accounts
  concept: Says which values of a dimension may be posted to certain accounts, and on which of them the dimension is required.
  concept_zh: 限定某些科目可用或禁用的辅助核算值，以及哪些科目必须填写该辅助核算。
  aliases: [dimension restriction, allowed dimension values, 辅助核算限制, 科目维度控制]
  key_fields: [accounting_dimension, allow_or_restrict, company, disabled, apply_restriction_on_values, accounts.applicable_on_account, accounts.is_mandatory, dimensions.dimension_value]
  read_only: true

Accounting Period:
  domain: accounts
  concept: A date range in which chosen document types may no longer post for a company; it locks, but moves no profit to equity.
  concept_zh: 在一段日期内禁止指定类型的单据记账，只锁定期间，不结转损益。
  aliases: [period lock, closed period, locked month, 会计期间, 关账, 锁账]
  key_fields: [period_name, start_date, end_date, company, disabled, exempted_role, closed_documents.document_type, closed_documents.closed]
  pitfalls:
    - Only the types ticked as closed are locked. The company's freeze date and Period Closing Vouchers lock dates separately.
  read_only: true

Accounts Settings:
  domain: accounts
  concept: 'Site-wide switches for billing and posting: over-billing, duplicate supplier bills, automatic tax rows, depreciation and the immutable ledger.'
  concept_zh: 全站的开票与记账开关，包括超额开票、供应商发票查重、自动带税、自动折旧和不可变账簿。
  aliases: [accounting preferences, finance settings, 会计设置, 财务参数]
  key_fields: [over_billing_allowance, check_supplier_invoice_uniqueness, enable_immutable_ledger, unlink_payment_on_cancellation_of_invoice, book_asset_depreciation_entry_automatically, add_taxes_from_item_tax_template, add_taxes_from_taxes_and_charges_template, round_row_wise_tax, automatically_fetch_payment_terms, automatically_process_deferred_accounting_entry, auto_reconcile_payments, enable_common_party_accounting, allow_stale, stale_days, credit_controller, role_allowed_to_over_bill]
  read_only: true

Advance Payment Ledger Entry:
  domain: accounts
  concept: A system row that ties a prepayment to the order it was paid against; the order's advance paid is worked out from these.
  concept_zh: 系统记录的预收预付款与订单的对应关系，订单上的已预付金额由此得出。
  aliases: [advance ledger, order prepayment record, 预收预付台账, 订单预付款记录]
  key_fields: [voucher_no, against_voucher_no, amount, currency, delinked, voucher_type, against_voucher_type, event, company]
  pitfalls:
    - Rows with delinked 1 no longer count towards the order.
  read_only: true

Bank:
  domain: accounts
  concept: A banking institution by name; the accounts held there are Bank Accounts.
  concept_zh: 银行机构档案，在该行开立的账户另记在银行账户中。
  aliases: [financial institution, banker, 银行, 开户行]
  key_fields: [bank_name, website]
  hidden: [plaid_access_token, swift_number]

Bank Account:
  domain: accounts
  concept: A real account at a bank, the company's own or a party's; the company's own points to the ledger Account that carries its balance.
  concept_zh: 公司或往来单位在银行开立的账户；公司账户关联一个会计科目，余额记在该科目上。
  aliases: [bank details, checking account, payee account, 银行账户, 银行账号, 收款账户, 对公账户]
  key_fields: [account_name, bank, is_company_account, account, party, party_type, company, account_type, account_subtype, is_default, disabled]
  pitfalls:
    - Journal rows and a payment's paid_from and paid_to take the ledger Account in `account`, not this record's name.
    - A company account needs company and a ledger Account that no other Bank Account uses.
  hidden: [bank_account_no, iban, branch_code, mask, integration_id]

Bank Account Subtype:
  domain: accounts
  concept: A finer label under a bank account's type, such as checking or savings; it has no effect on postings.
  concept_zh: 银行账户类型之下的细分标签，如活期、定期，不影响记账。
  aliases: [bank account subcategory, 银行账户子类型]
  key_fields: [account_subtype]

Bank Account Type:
  domain: accounts
  concept: A broad label for bank accounts, such as deposit or credit; unrelated to a ledger Account's account_type.
  concept_zh: 银行账户的大类标签，如存款户、信用户，与会计科目的科目类型无关。
  aliases: [kind of bank account, 银行账户类型]
  key_fields: [account_type]

Bank Guarantee:
  domain: accounts
  concept: A record of a bank's guarantee received from a customer or given to a supplier; it posts nothing, not even margin money or charges.
  concept_zh: 登记收到或开出的银行保函，保证金和手续费都不会因此入账。
  aliases: [letter of guarantee, performance bond, BG, 银行保函, 履约保函]
  key_fields: [bg_type, amount, start_date, end_date, bank, customer, supplier, validity, bank_guarantee_number, name_of_beneficiary, reference_doctype, reference_docname, bank_account, project, margin_money, charges]
  pitfalls:
    - Saving needs a customer or supplier; submitting also needs bank_guarantee_number, name_of_beneficiary and bank.
    - Only the form works out end_date from validity (days); the server does not.
  hidden: [bank_account_no, iban, branch_code, swift_number, fixed_deposit_number]

Bank Transaction:
  domain: accounts
  concept: One line of the bank's statement, to be matched with payments or journals; it is evidence and posts nothing itself.
  concept_zh: 银行对账单上的一笔流水，用于与收付款单或凭证勾对，本身不记账。
  aliases: [bank statement line, bank feed, bank statement, bank reconciliation, 银行流水, 银行对账单, 银行对账, 网银明细]
  key_fields: [date, deposit, withdrawal, description, status, bank_account, currency, unallocated_amount, allocated_amount, reference_number, party_type, party, bank_party_name, company, payment_entries.payment_document, payment_entries.payment_entry, payment_entries.allocated_amount]
  pitfalls:
    - deposit is money in and withdrawal money out. unallocated_amount is the part that no voucher has been matched to yet.
    - 'Unreconciled does not mean unbooked: look for an existing Payment Entry or Journal Entry before proposing one.'
    - A line proves amount, direction, date and bank account, but not which income or expense account it belongs to.
  hidden: [bank_party_iban, bank_party_account_number]
  read_only: true

Budget:
  domain: accounts
  concept: A limit on one income or expense account for a cost center or project over fiscal years, which can warn about or stop overspending.
  concept_zh: 按成本中心或项目为一个损益科目设定的年度预算，超支时可提醒或拦截。
  aliases: [spending limit, expense budget, budget control, 预算, 费用预算, 预算控制]
  key_fields: [account, budget_amount, cost_center, from_fiscal_year, to_fiscal_year, budget_against, project, company, distribution_frequency, distribute_equally, applicable_on_booking_actual_expenses, action_if_annual_budget_exceeded, action_if_accumulated_monthly_budget_exceeded, applicable_on_purchase_order, action_if_annual_budget_exceeded_on_po, applicable_on_material_request, budget_distribution.start_date, budget_distribution.end_date, budget_distribution.amount, budget_distribution.percent]
  pitfalls:
    - 'One Budget covers one non-group account. It holds no actuals: those are in the Budget Variance Report.'
    - Changing budget_amount, the years or the frequency recalculates the distribution rows.

Cashier Closing:
  domain: selling
  concept: A cashier's stand-alone tally of takings, expenses and custody for part of a day; unlike POS Closing Entry it closes no session and posts nothing.
  concept_zh: 收银员对某时段收款、支出和备用金的手工汇总，不关闭 POS 班次，也不记账。
  aliases: [cashier tally, cashier handover sheet, 收银员交款单, 出纳日结]
  key_fields: [user, date, net_amount, from_time, time, expense, custody, returns, outstanding_amount, payments.mode_of_payment, payments.amount]
  pitfalls:
    - net_amount is payments + unpaid invoices + expense + returns - custody; it is not the cash in the drawer.

Cost Center:
  domain: accounts
  concept: A unit of a company, in a tree, that income and expense postings are tagged with to show profit by department or outlet.
  concept_zh: 公司内部的树形核算单元，收入和费用按它归集，用来看部门或门店的盈亏。
  aliases: [cost centre, profit center, business unit, 成本中心, 利润中心, 核算部门]
  key_fields: [cost_center_name, parent_cost_center, company, is_group, disabled, cost_center_number]
  pitfalls:
    - Transactions take only a non-group cost center of their own company. Its name ends in the company abbreviation, such as "Main - AB".

Cost Center Allocation:
  domain: accounts
  concept: From a given date, splits every posting to one cost center among others by fixed percentages.
  concept_zh: 自生效日起，把记入某成本中心的金额按固定比例自动分摊到其他成本中心。
  aliases: [overhead split, cost apportionment, 成本中心分摊, 费用分摊规则]
  key_fields: [main_cost_center, valid_from, company, allocation_percentages.cost_center, allocation_percentages.percentage]
  pitfalls:
    - The voucher still shows the main cost center, while its GL Entries show the ones it was split into.
  read_only: true

Coupon Code:
  domain: selling
  concept: A code that a customer quotes to unlock a Pricing Rule, with dates and a usage limit; the discount itself is on the rule.
  concept_zh: 客户出示后可触发某条定价规则的优惠码，设有效期和使用次数，折扣内容在定价规则中。
  aliases: [promo code, discount code, gift card, 优惠券, 优惠码, 礼品卡]
  key_fields: [coupon_code, coupon_type, pricing_rule, valid_upto, used, coupon_name, valid_from, maximum_use, customer]
  pitfalls:
    - Transactions link to the record's name (coupon_name), which may differ from the coupon_code that the customer quotes.
    - A Gift Card needs a customer and is forced to one use; it holds no balance.

Dunning:
  domain: accounts
  concept: A formal reminder to a customer about overdue invoices, with optional interest and a fee; submitting it posts nothing.
  concept_zh: 就逾期发票向客户发出的催款函，可加收利息和催款费，提交时不记账。
  aliases: [payment reminder, overdue notice, collection letter, 催款单, 催款函, 催收]
  key_fields: [customer, posting_date, status, grand_total, total_outstanding, dunning_type, rate_of_interest, dunning_fee, total_interest, dunning_amount, currency, conversion_rate, income_account, company, overdue_payments.sales_invoice, overdue_payments.due_date, overdue_payments.outstanding, overdue_payments.overdue_days, overdue_payments.interest, overdue_payments.dunning_level]
  pitfalls:
    - Use make from the overdue Sales Invoice, which fills in the overdue instalments.
    - dunning_amount is only interest plus fee; grand_total adds the invoices' debt, which receivables already count.
    - rate_of_interest is a yearly percentage, charged by the day.

Dunning Type:
  domain: accounts
  concept: 'A company''s preset for one stage of reminder: its fee, yearly interest rate, income account and letter wording.'
  concept_zh: 某一催款级别的预设，包括催款费、年利率、收入科目和函件措辞。
  aliases: [reminder level, late fee preset, 催款类型, 催款级别]
  key_fields: [dunning_type, dunning_fee, rate_of_interest, company, is_default, income_account, cost_center]
  hidden: [dunning_letter_text.body_text, dunning_letter_text.closing_text]

Exchange Rate Revaluation:
  domain: accounts
  concept: Works out the gain or loss on foreign-currency balances at a new exchange rate, as the basis for adjusting journals.
  concept_zh: 按新汇率重估外币科目余额并算出汇兑损益，据此生成调汇凭证。
  aliases: [FX revaluation, unrealized exchange gain, 期末调汇, 汇率重估, 汇兑损益]
  key_fields: [posting_date, company, total_gain_loss, gain_loss_unbooked, gain_loss_booked, rounding_loss_allowance, accounts.account, accounts.party_type, accounts.party, accounts.balance_in_account_currency, accounts.balance_in_base_currency, accounts.current_exchange_rate, accounts.new_exchange_rate, accounts.new_balance_in_base_currency, accounts.gain_loss]
  pitfalls:
    - Submitting posts nothing. The gain or loss reaches the books only through Journal Entries made from it afterwards.
    - Saving does not fetch balances or work out a row's gain_loss; the form does that.

Finance Book:
  domain: accounts
  concept: A parallel set of books, such as tax beside statutory, mostly used to depreciate the same asset in two ways.
  concept_zh: 并行的核算账簿，如税务账与会计账，多用于同一资产按不同口径折旧。
  aliases: [parallel ledger, tax book, 财务账簿, 多账簿]
  key_fields: [finance_book_name]
  pitfalls:
    - Postings with no finance book belong to every book, so adding the books together counts them twice.

Fiscal Year:
  domain: accounts
  concept: A financial year's first and last day; every posting date must fall within an enabled one.
  concept_zh: 会计年度的起止日期，记账日期必须落在某个已启用的年度内。
  aliases: [financial year, FY, accounting year, 会计年度, 财年]
  key_fields: [year, year_start_date, year_end_date, disabled, is_short_year, companies.company]
  pitfalls:
    - It need not be the calendar year, so read its dates. With no companies listed it applies to all.
  read_only: true

GL Entry:
  domain: accounts
  concept: One debit or credit on one account, written by the system when a voucher is submitted; financial statements are built from these.
  concept_zh: 单据提交时由系统写入某科目的一条借方或贷方记录，是财务报表的数据来源。
  aliases: [general ledger, ledger entry, GL, posting, account transactions, 总账, 总账分录, 明细账, 会计分录, 科目流水]
  key_fields: [posting_date, account, debit, credit, voucher_no, voucher_type, party_type, party, against, cost_center, project, company, is_cancelled, is_opening, finance_book, remarks]
  pitfalls:
    - Filter is_cancelled = 0. With the immutable ledger on, a cancelled voucher's rows and their reversal both stay live.
    - debit and credit are in company currency, and there is no item column. Take balances, revenue and profit from run_metric.
    - To correct a row, cancel or amend its voucher, or post a Journal Entry.
  read_only: true

Invoice Discounting:
  domain: accounts
  concept: A short-term bank loan secured on unpaid sales invoices; submitting moves their debt to a separate receivable account.
  concept_zh: 以未收款的销售发票向银行融资，提交后相应应收款转入专门的应收科目。
  aliases: [factoring, receivables financing, 发票贴现, 应收账款保理]
  key_fields: [posting_date, status, total_amount, loan_end_date, company, loan_start_date, loan_period, bank_charges, short_term_loan, bank_account, bank_charges_account, accounts_receivable_credit, accounts_receivable_discounted, accounts_receivable_unpaid, invoices.sales_invoice, invoices.customer, invoices.outstanding_amount]
  pitfalls:
    - 'Submitting brings in no cash: paying out and repaying the loan are separate Journal Entries.'
    - loan_start_date and loan_period (days) are required. bank_account is a ledger Account here, not a Bank Account.

Item Tax Template:
  domain: accounts
  concept: Tax rates for particular items, such as reduced or exempt goods, that override the document's rate for the same tax account.
  concept_zh: 特定物料适用的税率，如低税率或免税，会覆盖单据上同一税金科目的税率。
  aliases: [item tax rate, reduced VAT rate, 物料税率模板, 商品税率]
  key_fields: [title, company, disabled, taxes.tax_type, taxes.tax_rate, taxes.not_applicable]
  pitfalls:
    - taxes.tax_type is a ledger Account. Its rate counts only when the document has a tax row for that account.

Journal Entry:
  domain: accounts
  concept: A manual voucher of balanced debits and credits, for accruals, expenses, corrections and opening balances that no other document covers.
  concept_zh: 借贷平衡的手工记账凭证，用于计提、费用、调账和期初余额等没有专门单据的业务。
  aliases: [JE, JV, journal, journal voucher, manual entry, accrual, adjusting entry, contra entry, 记账凭证, 会计凭证, 凭证, 日记账分录, 手工凭证, 调账, 计提]
  key_fields: [posting_date, voucher_type, total_debit, title, company, total_credit, user_remark, cheque_no, cheque_date, multi_currency, is_opening, finance_book, bill_no, reversal_of, accounts.account, accounts.debit_in_account_currency, accounts.credit_in_account_currency, accounts.party_type, accounts.party, accounts.cost_center, accounts.reference_type, accounts.reference_name, accounts.exchange_rate, accounts.is_advance]
  pitfalls:
    - Write debit_in_account_currency or credit_in_account_currency, as a positive amount; debit and credit are overwritten from them.
    - A receivable or payable row needs party_type and party, and settles an invoice only if reference_type and reference_name point to it.
    - voucher_type Bank Entry needs cheque_no and cheque_date. An account in a foreign currency needs multi_currency 1.
  hidden: [tax_withholding_entries.tax_id]

Journal Entry Template:
  domain: accounts
  concept: A saved list of accounts, without amounts, that prefills the form for a journal that is entered often.
  concept_zh: 常用凭证的科目组合，不含金额，录凭证时用来带出分录行。
  aliases: [journal preset, standard journal, 凭证模板, 常用凭证]
  key_fields: [template_title, voucher_type, company, is_opening, multi_currency, accounts.account, accounts.party_type, accounts.party, accounts.cost_center]
  pitfalls:
    - 'Only the form applies a template: copy its accounts into the Journal Entry''s rows yourself.'

Ledger Health:
  domain: accounts
  concept: 'A finding of the scheduled ledger check: a voucher whose debits and credits differ, or whose general and payment ledgers disagree.'
  concept_zh: 账务定期检查发现的异常：单据借贷不平，或总账与往来账不一致。
  aliases: [ledger mismatch, unbalanced voucher finding, 账务异常记录, 账账不符]
  key_fields: [voucher_no, voucher_type, debit_credit_mismatch, general_and_payment_ledger_mismatch, checked_on]
  pitfalls:
    - An empty list proves nothing unless Ledger Health Monitor is on for the company.
  read_only: true

Ledger Health Monitor:
  domain: accounts
  concept: Chooses which companies, how many past days and which mismatches the scheduled ledger check looks at.
  concept_zh: 设置账务定期检查的公司范围、回溯天数和检查项目。
  aliases: [ledger check settings, 账务检查设置]
  key_fields: [enable_health_monitor, monitor_for_last_x_days, debit_credit_mismatch, general_and_payment_ledger_mismatch, companies.company]
  read_only: true

Loyalty Point Entry:
  domain: selling
  concept: Points that a customer earned on an invoice, or spent (negative), with the date they expire.
  concept_zh: 客户因发票获得或兑换（负数）的一笔积分及其到期日。
  aliases: [points history, points balance, reward points, 积分明细, 积分流水, 会员积分]
  key_fields: [customer, loyalty_points, posting_date, expiry_date, invoice, invoice_type, loyalty_program, loyalty_program_tier, purchase_amount, redeem_against, company]
  pitfalls:
    - Rows past their expiry_date stay in the list but no longer count towards the balance.
  read_only: true

Loyalty Program:
  domain: selling
  concept: The rules by which customers earn points on invoices, by spending tier, and what a point is worth when redeemed.
  concept_zh: 会员积分方案，规定各消费等级如何积分，以及每积分可抵多少钱。
  aliases: [rewards scheme, membership tiers, 积分方案, 会员计划, 积分规则]
  key_fields: [loyalty_program_name, loyalty_program_type, from_date, to_date, conversion_factor, expiry_duration, auto_opt_in, customer_group, customer_territory, expense_account, cost_center, company, collection_rules.tier_name, collection_rules.min_spent, collection_rules.collection_factor]
  pitfalls:
    - collection_factor is the amount spent to earn one point; conversion_factor is the money that one point redeems.
    - The lowest tier must have min_spent 0. expiry_duration is in days.

Mode of Payment:
  domain: accounts
  concept: A way of paying, such as cash, card or transfer, with the ledger account that it goes to in each company.
  concept_zh: 现金、刷卡、转账等结算方式，以及它在各公司对应的入账科目。
  aliases: [payment method, tender type, pay by, 付款方式, 结算方式, 支付方式, 收款方式]
  key_fields: [mode_of_payment, type, enabled, accounts.company, accounts.default_account]
  pitfalls:
    - A till cannot use it until accounts has a default account for that company.

Monthly Distribution:
  domain: accounts
  concept: Percentages by month, totalling 100, that spread a yearly sales target over the seasons.
  concept_zh: 合计为 100% 的各月比例，用于把年度销售目标按淡旺季分到每个月。
  aliases: [seasonality, monthly phasing, 月度分配比例, 季节性分摊]
  key_fields: [distribution_id, fiscal_year, percentages.month, percentages.percentage_allocation]
  pitfalls:
    - A Budget does not use this; it has its own budget_distribution rows.

POS Closing Entry:
  domain: selling
  concept: 'Ends a till session: compares counted with expected takings for each payment method, and has its POS Invoices consolidated into the books.'
  concept_zh: 收银交班单：按支付方式核对实点与应收金额，并把本班的 POS 发票合并入账。
  aliases: [close the till, cash up, Z report, end of shift, till count, 交班, 收银日结, 关班, 交班对账]
  key_fields: [pos_profile, user, period_end_date, grand_total, status, pos_opening_entry, period_start_date, posting_date, company, net_total, total_taxes_and_charges, error_message, payment_reconciliation.mode_of_payment, payment_reconciliation.opening_amount, payment_reconciliation.expected_amount, payment_reconciliation.closing_amount, payment_reconciliation.difference, pos_invoices.pos_invoice, pos_invoices.grand_total, sales_invoices.sales_invoice, sales_invoices.grand_total]
  pitfalls:
    - 'closing_amount is what the cashier counted: ask for it. A shortage or surplus is recorded here but not posted.'
    - Ten or more POS Invoices are consolidated in the background. Status Queued or Failed means they are not yet in the books.
    - Saving does not gather the session's invoices; only the rows listed are closed.

POS Invoice:
  domain: selling
  concept: A till sale paid on the spot; unlike a Sales Invoice it reaches neither ledger nor stock until it is consolidated at closing.
  concept_zh: 门店收银的零售单，交班合并为销售发票之前，不记总账也不扣库存账。
  aliases: [till receipt, counter sale, retail sale, POS sale, checkout, POS发票, 收银小票, 零售单, 收银单]
  key_fields: [customer, posting_date, grand_total, status, pos_profile, company, currency, is_pos, paid_amount, change_amount, total_taxes_and_charges, discount_amount, is_return, return_against, consolidated_invoice, taxes_and_charges, items.item_code, items.qty, items.rate, items.amount, items.uom, items.warehouse, items.serial_no, items.batch_no, payments.mode_of_payment, payments.amount, taxes.account_head, taxes.rate, taxes.tax_amount]
  pitfalls:
    - Once consolidated, the same sale is also in the Sales Invoice named in consolidated_invoice. Never count both.
    - It needs a payments row and an open POS Opening Entry for its profile. New sales are refused while POS Settings selects Sales Invoice.
    - On a return, both quantities and payment amounts are negative.
  hidden: [tax_id]

POS Invoice Merge Log:
  domain: selling
  concept: The system's record of which POS Invoices were rolled into which Sales Invoice and credit note when a till closed.
  concept_zh: 交班时系统把哪些 POS 发票合并成哪张销售发票和红字发票的记录。
  aliases: [POS consolidation, merged till sales, POS合并记录, 零售单合并]
  key_fields: [posting_date, customer, consolidated_invoice, consolidated_credit_note, pos_closing_entry, merge_invoices_based_on, company, pos_invoices.pos_invoice, pos_invoices.grand_total, pos_invoices.is_return]
  read_only: true

POS Opening Entry:
  domain: selling
  concept: Starts a cashier's session on a till and notes the opening float for each payment method; the float is not posted.
  concept_zh: 收银员开班单，登记各支付方式的期初备用金，不产生会计分录。
  aliases: [open the till, start of shift, opening float, 开班, 收银开班, 开班备用金]
  key_fields: [pos_profile, user, period_start_date, status, company, posting_date, pos_closing_entry, balance_details.mode_of_payment, balance_details.opening_amount]
  pitfalls:
    - A profile and a cashier can each have only one open session. Sales are refused on a session opened on an earlier day.

POS Profile:
  domain: selling
  concept: 'The set-up of one till: its warehouse, price list, taxes, payment methods, cashiers, and whether they may change prices.'
  concept_zh: 一个收银台的配置，包括仓库、价目表、税费、支付方式、收银员及能否改价。
  aliases: [till setup, cash register, POS terminal, 收银台, POS配置, 门店收银方案]
  key_fields: [company, warehouse, selling_price_list, currency, disabled, customer, taxes_and_charges, cost_center, allow_rate_change, allow_discount_change, allow_partial_payment, write_off_limit, account_for_change_amount, payments.mode_of_payment, payments.default, applicable_for_users.user, item_groups.item_group]
  read_only: true

POS Settings:
  domain: selling
  concept: Decides whether tills write Sales Invoices, which post at once, or POS Invoices, which post at closing.
  concept_zh: 决定收银台开具即时入账的销售发票，还是交班时才入账的 POS 发票。
  aliases: [point of sale options, till invoice mode, POS设置, 收银参数]
  key_fields: [invoice_type, post_change_gl_entries]
  read_only: true

Party Link:
  domain: accounts
  concept: Marks a customer and a supplier as the same business, so that common party accounting offsets their invoices with automatic journals.
  concept_zh: 把某客户与某供应商标记为同一单位，启用共同往来核算后自动生成对冲凭证。
  aliases: [common party, customer who is also supplier, 客商关联, 既是客户又是供应商]
  key_fields: [primary_role, primary_party, secondary_role, secondary_party]
  read_only: true

Payment Entry:
  domain: accounts
  concept: Money received, paid out or moved between the company's own accounts; it posts to cash or bank and settles the invoices it lists.
  concept_zh: 收款、付款或内部转账单，记入现金或银行科目，并核销所列的发票。
  aliases: [payment, customer payment, supplier payment, money received, pay a bill, bank transfer, refund, advance payment, 收款单, 付款单, 收付款单, 收款, 付款, 回款, 预付款, 内部转账]
  key_fields: [payment_type, party, posting_date, paid_amount, mode_of_payment, party_type, paid_from, paid_to, received_amount, reference_no, reference_date, unallocated_amount, source_exchange_rate, target_exchange_rate, status, company, references.reference_doctype, references.reference_name, references.outstanding_amount, references.allocated_amount, references.payment_term, deductions.account, deductions.cost_center, deductions.amount]
  pitfalls:
    - To settle an invoice or prepay an order, use make from it. Without references the money stays unallocated and the invoice unpaid.
    - 'Money goes from paid_from to paid_to, both ledger Accounts: Receive is receivable to bank, Pay is bank to payable.'
    - Give both paid_amount and received_amount, each in its account's currency. A Bank-type account also needs reference_no and reference_date.
  hidden: [bank_account_no, tax_withholding_entries.tax_id]

Payment Gateway Account:
  domain: accounts
  concept: Maps an online payment gateway to the ledger account and currency that its collections go to, for use by Payment Requests.
  concept_zh: 指定在线支付网关的收款科目和币种，供收款请求使用。
  aliases: [online payment account, gateway settlement account, 支付网关账户, 在线收款账户]
  key_fields: [payment_gateway, payment_account, currency, company, is_default, payment_channel]
  hidden: [message]
  read_only: true

Payment Ledger Entry:
  domain: accounts
  concept: A system row that raises or settles what a party owes or is owed on one voucher; outstanding amounts and aging come from these.
  concept_zh: 系统写入的应收应付往来记录，未结金额和账龄都由此计算。
  aliases: [PLE, receivables ledger, payables ledger, subledger, 往来账, 往来明细, 应收应付台账]
  key_fields: [posting_date, party, amount, voucher_no, against_voucher_no, party_type, account_type, account, voucher_type, against_voucher_type, due_date, delinked, amount_in_account_currency, account_currency, company]
  pitfalls:
    - Leave out rows with delinked 1. Payments and advances are negative; against_voucher_no is the document that a row counts towards.
    - Take aging and party balances from run_metric, not from these rows.
  read_only: true

Payment Order:
  domain: accounts
  concept: A batch of supplier payments or payment requests to hand to the bank; submitting marks them as ordered and moves no money.
  concept_zh: 汇总多笔供应商付款或付款申请交银行办理，提交只改状态，不记账也不转账。
  aliases: [payment run, payment batch, 付款指令, 批量付款]
  key_fields: [posting_date, payment_order_type, company_bank_account, company, party, account, references.reference_doctype, references.reference_name, references.supplier, references.amount, references.bank_account, references.payment_request]

Payment Request:
  domain: accounts
  concept: Asks a customer to pay (Inward), or the company to pay a supplier (Outward), against an order or invoice; the money is a later Payment Entry.
  concept_zh: 依据订单或发票向客户请款或申请向供应商付款，实际收付另由收付款单记账。
  aliases: [payment link, request for payment, pay request, 付款申请, 收款请求, 请款单]
  key_fields: [party, payment_request_type, grand_total, status, reference_name, reference_doctype, party_type, transaction_date, currency, outstanding_amount, mode_of_payment, bank_account, payment_gateway_account, email_to, mute_email, company]
  pitfalls:
    - Submitting an Inward request emails email_to unless mute_email is set; on the Phone channel it asks the gateway to collect.
    - It needs a source order or invoice, and the requests against one document cannot exceed its amount.
  hidden: [bank_account_no, iban, branch_code, swift_number, message]

Payment Term:
  domain: accounts
  concept: 'One reusable instalment: its share of the invoice, when it falls due and any early-payment discount. Templates combine these.'
  concept_zh: 一期可复用的付款条件，含付款比例、到期日算法和现金折扣，供付款条件模板组合使用。
  aliases: [instalment term, early payment discount, 付款条款, 分期条件, 现金折扣]
  key_fields: [payment_term_name, invoice_portion, due_date_based_on, credit_days, credit_months, mode_of_payment, discount_type, discount, discount_validity_based_on, discount_validity, description]
  pitfalls:
    - Parties and invoices link to a Payment Terms Template, not to this.

Payment Terms Template:
  domain: accounts
  concept: A full plan of instalments, such as 30% down and the rest in 30 days, that gives an order or invoice its due dates.
  concept_zh: 完整的付款计划，如预付三成、余款 30 天，用来生成订单或发票的各期到期日。
  aliases: [credit terms, net 30, instalment plan, payment terms, 付款条件, 付款条件模板, 账期, 月结]
  key_fields: [template_name, allocate_payment_based_on_payment_terms, terms.payment_term, terms.invoice_portion, terms.due_date_based_on, terms.credit_days, terms.credit_months, terms.discount_type, terms.discount, terms.discount_validity]
  pitfalls:
    - invoice_portion is a percentage, and the rows must total 100.
    - With allocate_payment_based_on_payment_terms on, each payment reference must name a payment_term.

Pegged Currencies:
  domain: accounts
  concept: Currencies that are fixed to another at a set ratio, used to derive exchange rates when Accounts Settings allows it.
  concept_zh: 与另一货币按固定比率挂钩的币种清单，会计设置允许时用于推算汇率。
  aliases: [currency peg, fixed exchange rate, 挂钩货币, 联系汇率]
  key_fields: [pegged_currency_item.source_currency, pegged_currency_item.pegged_against, pegged_currency_item.pegged_exchange_rate]
  read_only: true

Period Closing Voucher:
  domain: accounts
  concept: Closes a period by moving its income and expense balances to an equity or liability account, after which its dates take no postings.
  concept_zh: 期末把损益类科目余额结转到权益或负债科目，此后该期间不能再记账。
  aliases: [year-end close, closing the books, PCV, 期末结转, 结转损益, 年结]
  key_fields: [period_start_date, period_end_date, fiscal_year, company, gle_processing_status, closing_account_head, remarks]
  pitfalls:
    - Its GL Entries bring income and expense accounts to zero, so leave them out when judging a period's profit.
  read_only: true

Pricing Rule:
  domain: selling
  concept: An automatic discount, special rate, margin or free item that applies to matching items, parties, quantities and dates.
  concept_zh: 按物料、往来单位、数量和日期自动生效的折扣、特价、加价或赠品规则。
  aliases: [discount rule, special price, volume discount, buy one get one, 定价规则, 折扣规则, 价格政策, 买赠]
  key_fields: [title, apply_on, rate_or_discount, valid_upto, disable, price_or_product_discount, selling, buying, applicable_for, customer, discount_percentage, discount_amount, rate, min_qty, valid_from, currency, items.item_code, item_groups.item_group, brands.brand]
  pitfalls:
    - 'Set applicable_for as well as the party: otherwise the party is cleared on save and the rule applies to everyone.'
    - rate_or_discount picks which of rate, discount_percentage and discount_amount is kept. A Product rule uses free_item and free_qty.
    - 'A rule with promotional_scheme set is rewritten whenever that scheme is saved: change the scheme.'
  hidden: [condition]

Process Deferred Accounting:
  domain: accounts
  concept: A run that books the part of deferred revenue or prepaid expense on invoices that falls within a date range.
  concept_zh: 把发票上的递延收入或待摊费用按期间确认入账的一次批处理。
  aliases: [revenue recognition run, prepaid amortization, 递延收入确认, 待摊费用摊销]
  key_fields: [type, start_date, end_date, posting_date, company, account]
  read_only: true

Process Payment Reconciliation:
  domain: accounts
  concept: A background job that matches one party's unallocated payments to its open invoices.
  concept_zh: 在后台把某往来单位未核销的收付款与未结发票自动核销的任务。
  aliases: [auto reconciliation job, automatic payment matching, 自动核销, 核销任务]
  key_fields: [party, party_type, status, receivable_payable_account, company, from_invoice_date, to_invoice_date, from_payment_date, to_payment_date]
  read_only: true

Process Payment Reconciliation Log:
  domain: accounts
  concept: The progress of an automatic reconciliation job, with each payment-to-invoice allocation that it planned or made.
  concept_zh: 自动核销任务的进度，以及每笔款项与发票的核销明细。
  aliases: [auto reconciliation result, 自动核销日志]
  key_fields: [process_pr, status, total_allocations, reconciled_entries, reconciled, allocations.reference_name, allocations.invoice_number, allocations.allocated_amount, allocations.reconciled]
  read_only: true

Process Period Closing Voucher:
  domain: accounts
  concept: The background job that works through a Period Closing Voucher date by date; it shows how far the close has got.
  concept_zh: 按日期逐步执行期末结转的后台任务，可查看结账进度。
  aliases: [period close job, 期末结转任务, 结账进度]
  key_fields: [parent_pcv, status, normal_balances.processing_date, normal_balances.report_type, normal_balances.status]
  read_only: true

Process Statement Of Accounts:
  domain: accounts
  concept: A saved mailing of ledger or receivables statements to a list of customers, by hand or on a schedule.
  concept_zh: 向一批客户手动或定期发送往来对账单的方案。
  aliases: [customer statement mailing, SOA, 客户对账单, 对账单群发]
  key_fields: [report, company, enable_auto_email, frequency, start_date, from_date, to_date, posting_date, include_ageing, customer_collection, collection_name, customers.customer, customers.billing_email]
  hidden: [subject, body, pdf_name]
  read_only: true

Process Subscription:
  domain: accounts
  concept: A run that has one subscription, or all of them, raise the invoices due on a date.
  concept_zh: 让某个或全部订阅按指定日期生成到期发票的一次批处理。
  aliases: [subscription billing run, 订阅出账任务]
  key_fields: [posting_date, subscription]
  read_only: true

Promotional Scheme:
  domain: selling
  concept: A promotion with several quantity or amount tiers of discounts or free goods; saving it generates the matching Pricing Rules.
  concept_zh: 含多档数量或金额门槛的折扣、赠品促销方案，保存时自动生成对应的定价规则。
  aliases: [promotion, tiered discount, slab discount, 促销方案, 阶梯折扣, 满减满赠]
  key_fields: [apply_on, valid_from, valid_upto, company, disable, selling, buying, applicable_for, currency, items.item_code, item_groups.item_group, customer.customer, customer_group.customer_group, price_discount_slabs.rule_description, price_discount_slabs.min_qty, price_discount_slabs.min_amount, price_discount_slabs.rate_or_discount, price_discount_slabs.discount_percentage, price_discount_slabs.discount_amount, price_discount_slabs.rate, product_discount_slabs.rule_description, product_discount_slabs.min_qty, product_discount_slabs.free_item, product_discount_slabs.free_qty]
  pitfalls:
    - 'It has no draft stage: its rules are in force from saving, within its dates. It needs a name, selling or buying, and one slab.'

Purchase Invoice:
  domain: accounts
  concept: A supplier's bill; it posts the payable with the expense or stock cost, and receives goods only if update_stock is set.
  concept_zh: 供应商开来的发票，确认应付账款及费用或存货成本，勾选更新库存时才同时入库。
  aliases: [bill, supplier bill, vendor bill, supplier invoice, AP invoice, debit note, unpaid bills, PINV, 采购发票, 供应商发票, 进项发票, 应付单, 供应商账单, 采购红字发票]
  key_fields: [supplier, posting_date, grand_total, outstanding_amount, status, bill_no, bill_date, due_date, set_posting_time, currency, company, update_stock, is_return, return_against, taxes_and_charges, total_taxes_and_charges, items.item_code, items.item_name, items.qty, items.rate, items.amount, items.uom, items.expense_account, items.warehouse, items.purchase_order, items.purchase_receipt, taxes.charge_type, taxes.account_head, taxes.description, taxes.rate, taxes.tax_amount, taxes.add_deduct_tax, taxes.category]
  pitfalls:
    - 'bill_no and bill_date are the supplier''s own. Look for the same supplier and bill_no first: ERPNext''s duplicate check is off by default.'
    - For ordered or received goods use make from the Purchase Order or Purchase Receipt; a bill created afresh leaves them unbilled.
    - A debit note (is_return, negative qty) lowers the original bill's outstanding_amount only if update_outstanding_for_self is 0.
  hidden: [tax_id, tax_withholding_entries.tax_id]

Purchase Taxes and Charges Template:
  domain: accounts
  concept: A company's reusable tax and charge rows for buying documents, each added to the bill, to stock value or to both.
  concept_zh: 采购单据套用的税费行模板，每行可计入应付总额、存货成本或两者。
  aliases: [input VAT template, purchase tax, 采购税费模板, 进项税模板]
  key_fields: [title, company, is_default, tax_category, disabled, taxes.charge_type, taxes.account_head, taxes.description, taxes.rate, taxes.tax_amount, taxes.category, taxes.add_deduct_tax, taxes.included_in_print_rate]
  pitfalls:
    - A row of category Valuation raises stock cost but not what is owed to the supplier; recoverable VAT is category Total.

Repost Accounting Ledger:
  domain: accounts
  concept: Rebuilds the general ledger rows of chosen submitted vouchers, as after a change of account on them.
  concept_zh: 为已提交的单据重新生成总账分录，常用于提交后修改了科目的情形。
  aliases: [GL repost, regenerate postings, 总账重过账, 重新生成分录]
  key_fields: [company, delete_cancelled_entries, vouchers.voucher_type, vouchers.voucher_no]
  read_only: true

Repost Payment Ledger:
  domain: accounts
  concept: A background repair that rebuilds the receivable and payable ledger rows of vouchers from a date onwards.
  concept_zh: 在后台为某日期起的单据重建应收应付往来记录的修复任务。
  aliases: [rebuild payment ledger, 往来账重建]
  key_fields: [posting_date, company, voucher_type, repost_status, add_manually, repost_vouchers.voucher_type, repost_vouchers.voucher_no]
  read_only: true

Sales Invoice:
  domain: accounts
  concept: A bill to a customer; it posts revenue, tax and the receivable, and takes goods out of stock only if update_stock is set.
  concept_zh: 开给客户的发票，确认收入、税金和应收账款，勾选更新库存时才同时出库。
  aliases: [invoice, customer invoice, AR invoice, tax invoice, credit note, credit memo, unpaid invoices, SINV, 销售发票, 发票, 开票, 应收单, 销项发票, 红字发票, 客户账单]
  key_fields: [customer, posting_date, grand_total, outstanding_amount, status, due_date, set_posting_time, currency, company, update_stock, is_return, return_against, po_no, taxes_and_charges, total_taxes_and_charges, discount_amount, items.item_code, items.qty, items.rate, items.amount, items.uom, items.warehouse, items.income_account, items.sales_order, items.delivery_note, taxes.charge_type, taxes.account_head, taxes.description, taxes.rate, taxes.tax_amount]
  pitfalls:
    - For ordered or delivered goods use make from the Sales Order or Delivery Note; an invoice created afresh leaves them unbilled.
    - A credit note (is_return, negative qty) lowers the original invoice's outstanding_amount only if update_outstanding_for_self is 0.
    - grand_total includes tax and is in the invoice's currency; outstanding_amount is today's. Take revenue and aging from run_metric.
  hidden: [tax_id, company_tax_id, tax_withholding_entries.tax_id]

Sales Taxes and Charges Template:
  domain: accounts
  concept: A company's reusable tax and charge rows, such as VAT or freight, that are copied into quotations, orders and invoices.
  concept_zh: 报价单、销售订单和发票套用的税费行模板，如增值税、运费。
  aliases: [output VAT template, sales tax, VAT rate, GST rate, 销售税费模板, 销项税模板, 增值税税率]
  key_fields: [title, company, is_default, tax_category, disabled, taxes.charge_type, taxes.account_head, taxes.description, taxes.rate, taxes.tax_amount, taxes.included_in_print_rate, taxes.row_id]
  pitfalls:
    - included_in_print_rate means that item prices already contain the tax. An Actual row uses tax_amount instead of rate.
    - Editing a template does not change documents that have already copied its rows.

Share Transfer:
  domain: accounts
  concept: An issue, buy-back or transfer of a numbered range of the company's shares; it changes holdings but posts nothing to the ledger.
  concept_zh: 公司股份的发行、回购或转让记录，只更新股东持股，不产生会计分录。
  aliases: [share issue, share buyback, equity transfer, 股权转让, 股份发行, 股份回购]
  key_fields: [date, transfer_type, from_shareholder, to_shareholder, no_of_shares, share_type, from_no, to_no, rate, amount, equity_or_liability_account, asset_account, company]
  pitfalls:
    - no_of_shares must equal to_no - from_no + 1. Type Purchase means that the company buys its shares back.
    - The money needs a separate Journal Entry, although the accounts are named here.

Share Type:
  domain: accounts
  concept: A class of the company's shares, such as equity or preference.
  concept_zh: 公司股份的类别，如普通股、优先股。
  aliases: [share class, 股份类别, 股票种类]
  key_fields: [title, description]

Shareholder:
  domain: accounts
  concept: An owner of a company's shares, with a folio number and the ranges of shares now held.
  concept_zh: 公司的股东档案，含股东编号和当前持有的股份。
  aliases: [stockholder, investor, cap table, 股东, 股东名册]
  key_fields: [title, folio_no, company, is_company, share_balance.share_type, share_balance.no_of_shares, share_balance.from_no, share_balance.to_no, share_balance.amount]
  pitfalls:
    - Holdings change only through Share Transfers. The record with is_company 1 tracks all issued shares and is not an owner.

Shipping Rule:
  domain: selling
  concept: Works out a freight charge, fixed or by bands of value or weight, and adds it as a row among a document's taxes.
  concept_zh: 按固定金额或按金额、重量区间计算运费，并作为一行加入单据的税费表。
  aliases: [freight rule, delivery charge, shipping fee, 运费规则, 运费模板]
  key_fields: [label, shipping_rule_type, calculate_based_on, shipping_amount, disabled, company, account, cost_center, conditions.from_value, conditions.to_value, conditions.shipping_amount, countries.country]
  pitfalls:
    - With countries listed, a document is refused unless its shipping address is in one of them.

Subscription:
  domain: accounts
  concept: A standing agreement that raises a customer's or supplier's invoice by itself every billing period, from its plans.
  concept_zh: 按订阅方案每个计费周期自动为客户或供应商生成发票的长期约定。
  aliases: [recurring billing, recurring invoice, retainer, 订阅, 周期性开票, 定期账单]
  key_fields: [party, status, current_invoice_start, current_invoice_end, company, party_type, start_date, end_date, generate_invoice_at, submit_invoice, days_until_due, trial_period_end, cancel_at_period_end, cancelation_date, plans.plan, plans.qty]
  pitfalls:
    - 'It holds no amounts: what was billed is in the invoices whose subscription field names it.'
  read_only: true

Subscription Plan:
  domain: accounts
  concept: The item, price and billing interval that subscriptions charge; on its own it bills nobody.
  concept_zh: 订阅所用的物料、价格和计费周期，方案本身不会开票。
  aliases: [billing plan, recurring price, 订阅方案, 订阅套餐]
  key_fields: [plan_name, item, cost, billing_interval, billing_interval_count, price_determination, price_list, currency, cost_center]
  pitfalls:
    - A new price applies to the future invoices of every Subscription on this plan. cost is ignored when the price comes from a price list.

Subscription Settings:
  domain: accounts
  concept: How many days of grace an unpaid subscription gets, whether it is then cancelled, and whether part periods are prorated.
  concept_zh: 设置订阅欠费的宽限天数、逾期是否自动取消，以及不足一期是否按比例计费。
  aliases: [subscription grace period, 订阅设置]
  key_fields: [grace_period, cancel_after_grace, prorate]
  read_only: true

Tax Category:
  domain: accounts
  concept: A label on parties, addresses and documents, such as export or domestic, that selects the tax template; it holds no rate.
  concept_zh: 标在往来单位、地址和单据上的税务分类，如出口、内销，用于选择税费模板，本身不含税率。
  aliases: [tax class, tax treatment, 税务类别, 税收分类]
  key_fields: [title, disabled]

Tax Rule:
  domain: accounts
  concept: Picks the sales or purchase tax template for a document by party, address, tax category and date.
  concept_zh: 按往来单位、地址、税务类别和日期，为单据自动选择销售或采购税费模板。
  aliases: [tax determination, automatic tax selection, 税务规则, 税费匹配规则]
  key_fields: [tax_type, sales_tax_template, purchase_tax_template, tax_category, priority, company, customer, customer_group, supplier, supplier_group, billing_country, billing_state, shipping_country, shipping_state, from_date, to_date]
  pitfalls:
    - The rule that matches most fields wins, and priority only breaks ties. A blank tax_category matches only documents without one.

Tax Withholding Category:
  domain: accounts
  concept: The dated rates, thresholds and accounts for one kind of tax deducted or collected at source.
  concept_zh: 某类代扣代缴税的分期税率、起征点和入账科目。
  aliases: [withholding tax, TDS, TCS, 代扣代缴, 预扣税类别]
  key_fields: [category_name, tax_deduction_basis, tax_on_excess_amount, round_off_tax_amount, disable_cumulative_threshold, disable_transaction_threshold, rates.from_date, rates.to_date, rates.tax_withholding_rate, rates.single_threshold, rates.cumulative_threshold, rates.tax_withholding_group, accounts.company, accounts.account]
  pitfalls:
    - A document that applies it is refused unless a rate row covers its posting date and an account is set for its company.

Tax Withholding Group:
  domain: accounts
  concept: A class of party, such as individual or company, that selects which rate of a withholding category applies.
  concept_zh: 纳税人分组，如个人、企业，用于在同一代扣税类别下选用不同税率。
  aliases: [deductee type, 代扣税分组]
  key_fields: [group_name]

Unreconcile Payment:
  domain: accounts
  concept: Detaches a payment or journal from invoices it was allocated to; the payment stays posted and those invoices are open again.
  concept_zh: 撤销收付款单或凭证与发票的核销关系，款项仍在账上，发票恢复为未结。
  aliases: [unallocate payment, unlink payment, undo allocation, 反核销, 取消核销]
  key_fields: [voucher_no, voucher_type, company, allocations.reference_doctype, allocations.reference_name, allocations.allocated_amount, allocations.account, allocations.party_type, allocations.party, allocations.unlinked]
  pitfalls:
    - voucher_no is the Payment Entry or Journal Entry; the invoices go in allocations, which saving does not fill in.
    - Submitting also cancels the exchange gain or loss journals of those allocations.
