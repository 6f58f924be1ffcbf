Email Group:
  domain: selling
  concept: A named mailing list to which Email Campaigns send; its addresses are Email Group Members.
  concept_zh: 供邮件营销群发使用的邮件列表，具体地址记在邮件组成员中。
  aliases: [mailing list, subscriber list, 邮件组, 邮件列表]
  key_fields: [title, total_subscribers, welcome_email_template, confirmation_email_template]
  read_only: true

Email Group Member:
  domain: selling
  concept: One address on a mailing list, and whether its holder has opted out.
  concept_zh: 邮件列表中的一个邮箱地址及其是否已退订。
  aliases: [mailing list subscriber, list recipient, 邮件组成员, 邮件订阅者]
  key_fields: [email, email_group, unsubscribed]
  pitfalls:
    - People who opted out stay listed; filter on unsubscribed 0 for those who still get mail.
  read_only: true
