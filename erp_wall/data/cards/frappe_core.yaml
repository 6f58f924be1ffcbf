File:
  domain: general
  concept: The name, size and location of an uploaded file or folder, and the document it is attached to; not its content.
  concept_zh: 已上传文件或文件夹的名称、大小、位置及所附单据，不含文件内容。
  aliases: [attachment, upload, attached document, scan, 附件, 文件, 上传文件, 扫描件]
  key_fields: [file_name, attached_to_doctype, attached_to_name, file_type, file_size, is_private, file_url, is_folder]
  pitfalls:
    - Read the content with read_file, and add a file to a document with an attach step.
    - With is_private 0, anyone who has the URL can open the file without logging in.
  read_only: true

Language:
  domain: general
  concept: A language that can be chosen for a user, a party or a printed document.
  concept_zh: 可为用户、往来单位或打印单据选用的语言。
  aliases: [locale, print language, 语言, 语种]
  key_fields: [language_name, language_code, enabled, based_on]
  pitfalls:
    - Language fields take the code, such as zh or en, not the language's name.
  read_only: true
