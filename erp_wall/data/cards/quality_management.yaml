Non Conformance:
  domain: quality
  concept: A recorded departure from a Quality Procedure and what was done about it; goods that fail a test belong in a Quality Inspection.
  concept_zh: 违反质量程序的不符合项及其处理措施；货物检验不合格应记在质检单中。
  aliases: [NCR, nonconformity, process deviation, 不符合项, 不符合报告]
  key_fields: [subject, procedure, status, process_owner, details, corrective_action, preventive_action]

Quality Action:
  domain: quality
  concept: A corrective or preventive plan that follows a review or feedback, listing each problem, its fix, who is responsible and by when.
  concept_zh: 针对评审或反馈制定的纠正或预防措施，逐项列明问题、对策、责任人和期限。
  aliases: [CAPA, corrective action, preventive action, 纠正预防措施, 整改措施]
  key_fields: [corrective_preventive, status, goal, review, date, procedure, feedback, resolutions.problem, resolutions.resolution, resolutions.status, resolutions.responsible, resolutions.completion_by]
  pitfalls:
    - "status is derived: Open while a resolutions row is Open, otherwise Completed, even when there are no rows."

Quality Feedback:
  domain: quality
  concept: Ratings from 1 to 5 that a customer or user gave on the points of a feedback template.
  concept_zh: 客户或用户按反馈模板逐项给出的1至5分评价。
  aliases: [satisfaction rating, customer feedback, 质量反馈, 满意度评价]
  key_fields: [template, document_type, document_name, parameters.parameter, parameters.rating, parameters.feedback]
  pitfalls:
    - Saved without parameters, it copies the template's points with rating 1, the worst score.
    - document_name is who gave the feedback; left empty, it becomes the user who writes the record.

Quality Feedback Template:
  domain: quality
  concept: The list of points on which Quality Feedback asks for a rating.
  concept_zh: 质量反馈中需要打分的评价项目清单。
  aliases: [feedback form, rating criteria, 质量反馈模板, 满意度评分表]
  key_fields: [template, parameters.parameter]

Quality Goal:
  domain: quality
  concept: Measurable quality objectives with their targets, and how often they are to be reviewed.
  concept_zh: 可量化的质量目标、目标值及评审频率。
  aliases: [quality target, quality KPI, 质量目标, 质量指标]
  key_fields: [goal, frequency, procedure, weekday, date, objectives.objective, objectives.target, objectives.uom]
  pitfalls:
    - Any frequency but None makes the scheduler open Quality Reviews. date is the day of the month for Monthly, not a calendar date.

Quality Meeting:
  domain: quality
  concept: The agenda and minutes of a meeting on quality reviews, actions and feedback.
  concept_zh: 讨论质量评审、整改措施和反馈的会议议程与纪要。
  aliases: [quality minutes, management review meeting, 质量会议, 质量例会纪要]
  key_fields: [status, agenda.agenda, minutes.document_type, minutes.document_name, minutes.minute]
  pitfalls:
    - "It has no date field: its name carries the day on which it was entered."

Quality Procedure:
  domain: quality
  concept: A standard operating procedure written as ordered steps, any of which may be a sub-procedure.
  concept_zh: 按步骤编写的标准作业程序，每一步可以引用下级程序。
  aliases: [SOP, standard operating procedure, work instruction, 质量程序, 作业指导书]
  key_fields: [quality_procedure_name, process_owner, parent_quality_procedure, is_group, processes.process_description, processes.procedure]
  pitfalls:
    - Naming a procedure in processes makes it a child of this one, which is refused if it already has another parent.

Quality Review:
  domain: quality
  concept: A dated check of whether a Quality Goal's objectives were met; it judges a process, not a batch of goods.
  concept_zh: 对质量目标达成情况的一次评审，针对的是过程而非某批货物。
  aliases: [goal review, quality audit, 质量评审, 质量目标考核]
  key_fields: [goal, date, status, procedure, additional_information, reviews.objective, reviews.target, reviews.uom, reviews.review, reviews.status]
  pitfalls:
    - "Set status on the reviews rows: the review is Open while any row is Open, then Failed if any failed, otherwise Passed."
