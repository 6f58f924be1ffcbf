Video:
  domain: general
  concept: A link to a YouTube or Vimeo video, with view and like counts when YouTube tracking is on.
  concept_zh: YouTube或Vimeo视频的链接，开启跟踪后附带YouTube播放量和点赞数。
  aliases: [video link, YouTube clip, 视频, 视频链接]
  key_fields: [title, provider, url, publish_date, view_count, like_count, duration, description]
