# Term lists that metric aliases reference as $name. English words match in any inflection; _ joins adjacent
# words.
amount: [how_much, how_many, amount, sum, 多少, 金额, 总额, 合计, 一共, 总共]
by: [by, per, each, breakdown, split, daily, weekly, monthly, 按, 每, 各]
top: [top, best, most, biggest, largest, highest, main, fastest, leading, rank, 最多, 最好, 最大, 最高, 最快, 排名, 排行, 前十, 前五]
bottom: [bottom, worst, least, lowest, fewest, slowest, smallest, weakest, barely, hardly, 最少, 最差, 最低, 最慢, 最不, 垫底, 倒数]
compare: [compare, comparison, vs, versus, differ, difference, vary, variance, across, between, same, more_than, gap, spread,
  比较, 对比, 差异, 差别, 不同, 哪家, 哪个, 相差]
item: [item, product, sku, goods, article, line, thing, 商品, 产品, 货品, 物料, 单品, 东西, 哪些货, stuff]
group: [category, item_group, product_group, product_line, product_category, 品类, 类别, 分类, 大类]
customer: [customer, client, buyer, 客户, 顾客, 买家]
supplier: [supplier, vendor, wholesaler, 供应商, 供货商, 厂家, 厂商]
sales: [revenue, sales, turnover, income, takings, top_line, 收入, 营收, 销售, 营业额, 业绩, 销量]
sell: [sell, sold, 卖, 售出]
earn: [earn, earnings, bring_in, brought_in, take_in, took_in, generate, we_bill, we_invoice, i_bill, i_invoice]
money: [money, cash, capital, dollars, 钱, 资金]
left: [left, remain, remaining, 剩]
one_unit: [unit, this_one, this_machine, this_device, that_machine, that_device, 这台, 那台, 这部, 那部]
margin: [margin, gross_profit, gross_margin, profit, profitable, profitability, unprofitable, markup, gp, cogs,
  cost_of_goods, cost_of_goods_sold, cost_of_sales, make_money, made_money, make_any_money, make_us_money, make_the_most_money,
  lose_money, lost_money, loss_making, at_a_loss, 毛利, 毛利率, 利润, 赚钱, 赚了, 赚, 亏钱, 亏本, 赔钱, 盈利, 挣钱, 销售成本, 销货成本]
expense: [expense, expenditure, overhead, opex, outgoings, running_cost, operating_cost, 费用, 开支, 开销, 支出, 花销, 花在]
overhead: [rent, utility, electricity, water, salary, wages, payroll, marketing, advertising, travel, insurance, freight,
  shipping, telephone, phone, internet, fuel, office, repairs, maintenance, depreciation, bank_charges, bank_fees, legal,
  房租, 租金, 水电, 电费, 工资, 广告, 差旅, 运费, 办公, 折旧]
spend: [spend, spent, 花了, 花费, 花钱]
buy: [buy, bought, restock, replenish, purchase, procure, procurement, 采购, 进货, 购入, 买了, 进了]
price: [price, pricing, charge, cheap, cheaper, cheapest, expensive, dearer, unit_cost, per_unit, rate, deal, 价, 便宜, 贵]
stock: [stock, inventory, goods, warehouse, storeroom, stockroom, depot, shelf, shelves, merchandise, 库存, 存货, 仓库, 库里, 货]
worth: [value, worth, valuation, 价值, 值, 金额]
dead: [dead, deadstock, obsolete, stale, stagnant, dormant, idle, non_moving, slow_moving, slow_stock, slow_inventory, excess,
  overstock, surplus, gathering_dust, collecting_dust, aged_stock, aging_stock, ageing_stock, old_stock, stock_aging,
  stock_ageing, inventory_aging, aged_inventory, 呆滞, 滞销, 积压, 死库存, 死货, 压货, 压仓, 压着, 卖不动, 卖不出, 卖不掉, 库龄]
unsold: [unsold, not_sold, not_sell, not_move, not_been_sold, not_shift, no_sales, no_movement, without_selling, without_a_sale,
  nobody_buy, nobody_bought, no_one_buy, nobody_is_buying, 没卖, 没有卖, 没动, 没有动, 没人买, 未动销, 无销售, 没有销售, 没出库]
mover: [mover, best_seller, bestseller, bestselling, top_seller, worst_seller, best_selling, top_selling, worst_selling,
  fast_moving, fastest_moving, slowest_moving, slow_seller, popular, flying_off, 畅销, 热销, 热卖, 爆款, 好卖, 卖得最, 销量最, 销量排, 最受欢迎]
serial: [serial, serial_number, serial_no, sn, s_n, imei, 序列号, 串号, 机身号]
receivable: [receivable, accounts_receivable, ar, a_r, debtor, 应收]
payable: [payable, accounts_payable, ap, a_p, creditor, 应付]
aging: [aging, ageing, aged, 账龄]
owe: [owe, debt, outstanding, unpaid, not_paid, not_yet_paid, yet_to_pay, unsettled, 欠, 未付, 没付, 未结, 没结, 没还, 未回款, 没回款]
late: [overdue, late, past_due, behind, arrears, 逾期, 拖欠, 超期, 过期]
payment: [payment, receipts, collections, remittance, disbursement, payout, 收款, 付款, 回款, 收付, 收到, 支付, 付了, 收了]
cash: [cash, petty_cash, bank, funds, checking, 现金, 银行, 存款, 资金]
till: [till, drawer, cash_register, register_count, cash_box, float, cashier, cash_up, 收银, 钱箱, 备用金, 交班]

# Subjects that no shipped metric covers. A question about one gets a metric only if that metric's aliases name it.
unmodelled:
  # Forecasts and future periods.
  - forecast|predict|projection|projected|next_month|next_quarter|next_year|what_if|预测|预计|预估|下个月|下季度|明年
  - will|going_to|expect next
  - budget|target|quota|预算|目标
  # Dimensions that no metric groups by.
  - salesperson|salespeople|salesman|salesmen|sales_person|sales_people|rep|sales_team|commission|销售员|业务员|销售人员|提成|佣金
  - territory|region|country|city|province|channel|campaign|promotion|brand|project|地区|区域|省份|城市|渠道|促销|品牌|项目
  - hour|hourly|time_of_day|day_of_the_week|weekday|时段|小时|几点|星期几
  - cancelled|canceled|draft|reason|作废|草稿|原因
  # Other figures.
  - net_profit|net_income|net_margin|operating_profit|bottom_line|ebitda|ebit|break_even|breakeven|净利|盈亏平衡
  - total_assets|liabilities|equity|net_worth|working_capital|current_ratio|fixed_asset|loan|资产|负债|贷款
  - tax|vat|gst|sales_tax|税
  - discount|coupon|loyalty|折扣|优惠|积分
  - average order|basket|ticket|invoice|transaction
  - aov|basket_size|客单价
  - return_rate|refund_rate|most_returned|returned_most|returned_the_most|return_reason|退货率|退货原因|退货最多
  - churn|retention|repeat|lifetime|new_customer|acquisition|satisfaction|nps|complaint|流失|复购|回头客|新客户|满意|投诉
  - how_many_customers|number_of_customers|how_many_suppliers|how_many_invoices|多少客户|多少个客户
  - credit_limit|dso|days_sales_outstanding|days_to_pay|信用额度
  # Other parts of the business.
  - quotation|quote|opportunity|pipeline|conversion|win_rate|报价单|商机|线索|转化
  - sales_order|purchase_order|open_order|how_many_orders|backlog|backorder|订单
  - lead_time|on_time|delivery_time|deliver_late|late_delivery|fill_rate|交期|交货|准时|到货
  - accuracy|stocktake|cycle_count|准确率|盘点
  - reorder|stockout|out_of_stock|safety_stock|shrinkage|补货|缺货|断货|损耗
  - employee|staff|headcount|attendance|overtime|holiday_days|days_of_holiday|vacation|annual_leave|sick|timesheet|员工|人员|考勤|加班|离职
  - production|work_order|scrap|defect|inspection|downtime|bom|生产|工单|良品|次品|质检
  - website|traffic|visitor|footfall|competitor|market_share|weather|网站|客流|竞争|市场份额|天气
  - warranty_claim|support_ticket|exchange_rate|汇率
