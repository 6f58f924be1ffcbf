Appointment:
  domain: selling
  concept: A time slot booked by a lead or customer, usually on the website; it gets a calendar Event once the person is known.
  concept_zh: 线索或客户预约的会面时段，通常来自网站，确认身份后生成日历事件。
  aliases: [booking, booked call, 预约, 客户预约]
  key_fields: [customer_name, scheduled_time, status, customer_email, party, appointment_with, customer_phone_number, customer_details, calendar_event]
  pitfalls:
    - With no party and an email that matches no Lead or Customer, it becomes Unverified and a confirmation email goes to that address.
    - customer_name is free text; the link to a Lead or Customer is party.

Appointment Booking Settings:
  domain: selling
  concept: The weekly hours, slot length and staff behind the website's appointment page.
  concept_zh: 网站预约页面的开放时段、每次时长和接待人员。
  aliases: [booking hours, online booking setup, 预约设置, 可预约时段]
  key_fields: [enable_scheduling, appointment_duration, advance_booking_days, holiday_list, email_reminders, availability_of_slots.day_of_week, availability_of_slots.from_time, availability_of_slots.to_time, agent_list.user]
  read_only: true

CRM Settings:
  domain: selling
  concept: "Site-wide rules for leads and opportunities: duplicate emails, automatic contacts, auto-closing and how long quotations stay valid."
  concept_zh: 线索与商机的全站规则：邮箱查重、自动建联系人、自动关闭和报价默认有效期。
  aliases: [lead settings, pipeline settings, CRM设置, 客户关系设置]
  key_fields: [allow_lead_duplication_based_on_emails, auto_creation_of_contact, close_opportunity_after_days, default_valid_till, carry_forward_communication_and_comments, campaign_naming_by]
  read_only: true

Campaign:
  domain: selling
  concept: A marketing drive with an optional schedule of emails; nothing is sent until an Email Campaign applies it to a recipient.
  concept_zh: 一项市场推广活动，可附邮件发送日程；建立邮件营销任务后才会实际发信。
  aliases: [marketing campaign, marketing drive, 营销活动, 市场活动]
  key_fields: [campaign_name, description, campaign_schedules.email_template, campaign_schedules.send_after_days]
  pitfalls:
    - Saving also creates or updates a UTM Campaign of the same name; Leads and Opportunities link to that one.

Competitor:
  domain: selling
  concept: A rival firm that can be named on an Opportunity or Quotation, typically when the deal is lost.
  concept_zh: 可在商机或报价单上标注的竞争对手，多用于丢单分析。
  aliases: [rival, competing vendor, 竞争对手, 竞品厂商]
  key_fields: [competitor_name, website]

Contract:
  domain: selling
  concept: The text, term and signing state of an agreement with a customer, supplier or employee; it has no prices and bills nothing.
  concept_zh: 与客户、供应商或员工所签协议的条款、期限和签署状态，不含价格明细，也不会开票。
  aliases: [agreement, signed agreement, legal contract, 合同, 协议, 合约]
  key_fields: [party_name, party_type, status, start_date, end_date, is_signed, signee, signed_on, contract_terms, document_type, document_name, requires_fulfilment, fulfilment_deadline, fulfilment_status, fulfilment_terms.requirement, fulfilment_terms.fulfilled]
  pitfalls:
    - status follows is_signed and the dates; submitting alone leaves it Unsigned.
    - contract_template fills in the terms only in the Desk form; supply contract_terms yourself.
  hidden: [ip_address]

Contract Template:
  domain: selling
  concept: Standard wording and a checklist of obligations from which people draft a Contract.
  concept_zh: 起草合同时套用的标准条款和履约清单。
  aliases: [standard agreement, contract boilerplate, 合同模板, 合同范本]
  key_fields: [title, requires_fulfilment, fulfilment_terms.requirement]
  hidden: [contract_terms]

Email Campaign:
  domain: selling
  concept: Runs a Campaign's email schedule for one lead, contact or mailing list, sending by itself from the start date.
  concept_zh: 对某个线索、联系人或邮件组执行营销活动的邮件日程，自开始日期起自动发信。
  aliases: [drip campaign, email sequence, 邮件营销, 自动跟进邮件]
  key_fields: [campaign_name, recipient, status, start_date, end_date, email_campaign_for, sender]
  read_only: true

Lead:
  domain: selling
  concept: A person or firm that has shown interest but is not yet a Customer; a specific deal with them is an Opportunity.
  concept_zh: 有意向但尚未成为客户的个人或单位；具体的生意另记为商机。
  aliases: [sales lead, potential customer, new enquirer, inbound lead, 线索, 销售线索, 潜在客户, 意向客户]
  key_fields: [lead_name, company_name, status, email_id, mobile_no, first_name, last_name, lead_owner, phone, job_title, territory, industry, utm_source, qualification_status, company]
  pitfalls:
    - company_name is the lead's own organisation; company is ours. Give first_name or company_name, and lead_name is derived.
    - An email_id already on another Lead is refused unless CRM Settings allows duplicates.
    - Setting status to Converted creates no Customer; make the Customer from the Lead.

Market Segment:
  domain: selling
  concept: A label for the part of the market that a lead, prospect or customer belongs to, apart from its industry and customer group.
  concept_zh: 线索、目标客户或客户所属的细分市场，与行业和客户分组相互独立。
  aliases: [market niche, target market, 细分市场, 市场细分]
  key_fields: [market_segment]

Opportunity:
  domain: selling
  concept: A possible deal with a lead, prospect or customer, with its stage, likelihood and estimated value; it comes before a Quotation.
  concept_zh: 与线索、目标客户或客户之间可能成交的生意，含阶段、赢率和预计金额，处于报价之前。
  aliases: [deal, sales opportunity, pipeline deal, enquiry, 商机, 销售机会, 客户询盘, 意向订单]
  key_fields: [party_name, status, sales_stage, opportunity_amount, expected_closing, opportunity_from, customer_name, probability, currency, opportunity_owner, opportunity_type, transaction_date, company, total, order_lost_reason, items.item_code, items.qty, items.uom, items.rate, items.amount, lost_reasons.lost_reason]
  pitfalls:
    - opportunity_from is Lead, Prospect or Customer, and party_name is that document's ID, not a display name.
    - opportunity_amount is a typed estimate in the deal's currency; total is the sum of the items. Neither is revenue.
    - One left in status Replied closes by itself after the days set in CRM Settings.

Opportunity Lost Reason:
  domain: selling
  concept: A cause to pick when an Opportunity is lost; Quotations keep a separate list.
  concept_zh: 商机失败时可选的原因；报价单另有一套原因列表。
  aliases: [deal loss reason, why deal lost, 商机丢单原因, 商机失败原因]
  key_fields: [lost_reason]

Opportunity Type:
  domain: selling
  concept: What kind of business an Opportunity is, such as sales, support or maintenance.
  concept_zh: 商机的业务类别，如销售、支持或维保。
  aliases: [deal type, enquiry type, 商机类型, 询盘类型]
  key_fields: [description]

Prospect:
  domain: selling
  concept: An organisation being courted, gathering its several Leads and Opportunities before it becomes a Customer.
  concept_zh: 正在开发的目标单位，在转为客户之前汇总其名下的多条线索和商机。
  aliases: [target account, prospective company, 目标客户, 潜在企业客户]
  key_fields: [company_name, prospect_owner, industry, territory, customer_group, company, market_segment, website, leads.lead, leads.lead_name, leads.status, opportunities.opportunity, opportunities.stage, opportunities.amount, opportunities.currency]
  pitfalls:
    - company_name is the prospect's name and its ID; company is our own company.

Sales Stage:
  domain: selling
  concept: A step of the sales pipeline, such as Qualification, at which an Opportunity stands; separate from its status.
  concept_zh: 商机在销售漏斗中所处的阶段，与商机状态是两回事。
  aliases: [pipeline stage, deal stage, 销售阶段, 商机阶段]
  key_fields: [stage_name]
