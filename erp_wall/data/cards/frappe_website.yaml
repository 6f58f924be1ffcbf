Help Article:
  domain: support
  concept: A knowledge base page for the website, filed under a Help Category.
  concept_zh: 网站知识库中的一篇文章，归属于某个帮助分类。
  aliases: [knowledge base article, FAQ, how-to article, 帮助文章, 知识库文章, 常见问题]
  key_fields: [title, category, published, level, author, content, route]
  pitfalls:
    - With published 1, anyone on the internet can read it.

Help Category:
  domain: support
  concept: A section of the website's knowledge base that holds Help Articles.
  concept_zh: 网站知识库中用来归类帮助文章的栏目。
  aliases: [knowledge base section, FAQ category, 帮助分类, 知识库栏目]
  key_fields: [category_name, published, help_articles, category_description, route]
  pitfalls:
    - A new category is always published, whatever you set. Unpublishing one unpublishes all its articles.

UTM Campaign:
  domain: selling
  concept: The campaign tag by which leads, opportunities and sales are credited to a marketing effort; email schedules are on Campaign.
  concept_zh: 用于把线索、商机和销售归因到某次推广的活动标签；邮件日程在营销活动中设置。
  aliases: [campaign tag, attribution campaign, 推广活动标签, 活动归因]
  key_fields: [campaign_description, slug]

UTM Medium:
  domain: selling
  concept: The kind of channel that brought a lead or sale, such as email or paid search; the particular origin is the UTM Source.
  concept_zh: 带来线索或销售的媒介类型，如邮件、付费搜索；具体出处见来源。
  aliases: [marketing medium, traffic medium, 推广媒介, 营销媒介]
  key_fields: [description, slug]

UTM Source:
  domain: selling
  concept: Where a lead or sale came from, such as an exhibition, a referral or a website.
  concept_zh: 线索或销售的具体来源，如展会、转介绍或某个网站。
  aliases: [lead source, traffic source, 线索来源, 客户来源, 获客渠道]
  key_fields: [description, slug]
