Asset:
  domain: assets
  concept: One fixed asset that the company holds, with its cost, place, custodian and depreciation terms; its Item only says what kind it is.
  concept_zh: 固定资产卡片，记录一项资产的原值、存放地点、保管人和折旧参数。
  aliases: [fixed asset, equipment, asset register, capital asset, PPE, machinery, 固定资产, 资产, 资产卡片, 资产台账, 设备]
  key_fields: [asset_name, asset_category, status, net_purchase_amount, location, item_code, company, asset_type, purchase_date, available_for_use_date, purchase_receipt, purchase_invoice, custodian, calculate_depreciation, opening_accumulated_depreciation, value_after_depreciation, finance_books.finance_book, finance_books.depreciation_method, finance_books.total_number_of_depreciations, finance_books.frequency_of_depreciation, finance_books.depreciation_start_date, finance_books.expected_value_after_useful_life, finance_books.rate_of_depreciation, finance_books.value_after_depreciation]
  pitfalls:
    - Submitting with calculate_depreciation starts a schedule whose journals can post by themselves. frequency_of_depreciation is in months.
    - The book value of a depreciating asset is finance_books.value_after_depreciation, one for each book, not the parent's field.
    - 'item_code must be a non-stock, fixed-asset Item. Type Existing Asset posts no cost: its opening balance needs a Journal Entry.'
  hidden: [policy_number]

Asset Activity:
  domain: assets
  concept: A line that the system adds to an asset's history when it is created, moved, repaired, revalued or disposed of.
  concept_zh: 资产新增、转移、维修、调值或处置时，系统自动记下的一条履历。
  aliases: [asset history, asset timeline, 资产履历, 资产变动记录]
  key_fields: [asset, date, subject, user]
  read_only: true

Asset Capitalization:
  domain: assets
  concept: Builds up a composite asset's cost from stock, other assets and services; it consumes them and posts their value.
  concept_zh: 把耗用的库存、其他资产和服务费用归集为组合资产的成本，同时出库并记账。
  aliases: [capitalize costs, self-built asset, 资产资本化, 转固, 在建工程归集]
  key_fields: [target_asset, posting_date, total_value, company, target_item_code, set_posting_time, finance_book, cost_center, stock_items.item_code, stock_items.warehouse, stock_items.stock_qty, stock_items.amount, asset_items.asset, asset_items.asset_value, service_items.item_code, service_items.qty, service_items.rate, service_items.expense_account]
  pitfalls:
    - target_asset must be a draft Asset of type Composite Asset. It is still a draft afterwards and has to be submitted separately.

Asset Category:
  domain: assets
  concept: A class of fixed assets that sets their cost and depreciation accounts in each company, and their default depreciation terms.
  concept_zh: 固定资产的分类，规定各公司的原值、折旧科目和默认折旧参数。
  aliases: [asset class, asset group, 资产类别, 固定资产分类]
  key_fields: [asset_category_name, enable_cwip_accounting, non_depreciable_category, accounts.company_name, accounts.fixed_asset_account, accounts.accumulated_depreciation_account, accounts.depreciation_expense_account, accounts.capital_work_in_progress_account, finance_books.depreciation_method, finance_books.total_number_of_depreciations, finance_books.frequency_of_depreciation]
  pitfalls:
    - Each account must have the matching account_type, such as Fixed Asset or Accumulated Depreciation, and be in company currency.

Asset Depreciation Schedule:
  domain: assets
  concept: The dated depreciation amounts of one asset in one finance book, from which depreciation journals are posted as they fall due.
  concept_zh: 一项资产在某账簿下的各期折旧计划，到期后据此生成折旧凭证。
  aliases: [depreciation plan, depreciation table, monthly depreciation, 折旧计划, 折旧明细表, 计提折旧]
  key_fields: [asset, status, depreciation_method, value_after_depreciation, finance_book, net_purchase_amount, total_number_of_depreciations, frequency_of_depreciation, expected_value_after_useful_life, company, depreciation_schedule.schedule_date, depreciation_schedule.depreciation_amount, depreciation_schedule.accumulated_depreciation_amount, depreciation_schedule.journal_entry]
  pitfalls:
    - 'Read only the Active schedule: revaluations and capitalized repairs replace it. A row without journal_entry is planned, not booked.'
  read_only: true

Asset Maintenance:
  domain: assets
  concept: The plan of recurring upkeep and calibration tasks for one of the company's own assets; saving assigns them and creates their logs.
  concept_zh: 公司自有资产的定期保养和校准计划，保存后自动指派任务并生成保养记录。
  aliases: [preventive maintenance plan, calibration plan, 资产保养计划, 设备保养, 预防性维护]
  key_fields: [asset_name, maintenance_team, item_name, maintenance_manager, company, asset_maintenance_tasks.maintenance_task, asset_maintenance_tasks.maintenance_type, asset_maintenance_tasks.maintenance_status, asset_maintenance_tasks.start_date, asset_maintenance_tasks.periodicity, asset_maintenance_tasks.assign_to, asset_maintenance_tasks.next_due_date, asset_maintenance_tasks.last_completion_date]
  pitfalls:
    - asset_name takes the Asset's ID, not its title, and an asset can have only one plan.
    - 'Each task needs assign_to, a User. Give next_due_date too: only the form works out the first one.'

Asset Maintenance Log:
  domain: assets
  concept: One occurrence of a planned upkeep task on an asset; submitting it as Completed sets the task's next due date.
  concept_zh: 某项保养任务的一次执行记录，以已完成状态提交后自动排出下次保养日期。
  aliases: [upkeep record, calibration record, 保养记录, 设备点检记录]
  key_fields: [asset_name, task_name, due_date, maintenance_status, completion_date, asset_maintenance, task, maintenance_type, assign_to_name, actions_performed]
  pitfalls:
    - 'The plan has already created a draft log: update that one. Submitting needs status Cancelled, or Completed with a completion_date.'

Asset Maintenance Team:
  domain: assets
  concept: The users, with their manager, to whom a company's asset upkeep tasks are assigned.
  concept_zh: 负责公司资产保养任务的班组及其负责人。
  aliases: [maintenance crew, 保养班组, 维修团队]
  key_fields: [maintenance_team_name, maintenance_manager, company, maintenance_team_members.team_member, maintenance_team_members.maintenance_role]
  pitfalls:
    - Members are Users, not Employees. maintenance_role names a Role but does not grant it.

Asset Movement:
  domain: assets
  concept: Changes where fixed assets are or which employee holds them; it posts neither stock nor money.
  concept_zh: 变更固定资产的存放地点或保管人，不产生库存或会计分录。
  aliases: [asset transfer, asset handover, assign equipment, 资产转移, 资产调拨, 资产领用]
  key_fields: [purpose, transaction_date, company, reference_doctype, reference_name, assets.asset, assets.source_location, assets.target_location, assets.from_employee, assets.to_employee]
  pitfalls:
    - Transfer and Receipt need target_location, a Location and not a Warehouse. Issue needs to_employee.
    - transaction_date cannot be earlier than the asset's last movement.

Asset Repair:
  domain: assets
  concept: A breakdown of a fixed asset and its repair, with the bills and spare parts used, whose cost may be added to the asset's value.
  concept_zh: 固定资产的故障维修单，记录维修发票和耗用备件，费用可选择资本化。
  aliases: [equipment breakdown, repair job, 资产维修, 设备报修, 故障维修]
  key_fields: [asset, failure_date, repair_status, total_repair_cost, completion_date, company, description, actions_performed, capitalize_repair_cost, increase_in_asset_life, cost_center, invoices.purchase_invoice, invoices.expense_account, invoices.repair_cost, stock_items.item_code, stock_items.warehouse, stock_items.consumed_quantity, stock_items.valuation_rate]
  pitfalls:
    - Even saving a Pending draft marks the asset Out of Order. It cannot be submitted while Pending.
    - repair_cost is the sum of the invoices rows. Submitting issues stock_items from stock, so do not issue them again.
    - capitalize_repair_cost raises the asset's value and replaces its depreciation schedule.

Asset Shift Allocation:
  domain: assets
  concept: Changes the shifts worked in future periods of a shift-depreciated asset, and replaces the schedule that its depreciation posts from.
  concept_zh: 调整按班次折旧的资产在未来各期的班次，并据此重排折旧计划。
  aliases: [depreciation shift change, 资产班次分配, 折旧班次调整]
  key_fields: [asset, finance_book, depreciation_schedule.schedule_date, depreciation_schedule.shift, depreciation_schedule.depreciation_amount]
  read_only: true

Asset Shift Factor:
  domain: assets
  concept: A multiplier, such as 1.5 for a double shift, that scales a period's depreciation on assets depreciated by shift.
  concept_zh: 按班次折旧时使用的倍数，如两班制按 1.5 倍计提。
  aliases: [shift multiplier, 班次折旧系数]
  key_fields: [shift_name, shift_factor, default]

Asset Value Adjustment:
  domain: assets
  concept: Writes an asset's book value up or down; submitting posts a journal for the difference and reschedules the remaining depreciation.
  concept_zh: 调增或调减资产账面价值，提交后按差额生成凭证并重排剩余折旧。
  aliases: [impairment, asset revaluation, asset write-down, 资产减值, 资产重估, 资产价值调整]
  key_fields: [asset, date, current_asset_value, new_asset_value, difference_amount, difference_account, finance_book, cost_center, journal_entry, company]
  pitfalls:
    - new_asset_value is the whole book value afterwards, not the change. Leave current_asset_value empty and ERPNext looks it up.

Location:
  domain: assets
  concept: A site, building or room, in a tree, where fixed assets are kept; stock is kept in Warehouses instead.
  concept_zh: 固定资产的存放地点，可按园区、楼宇、房间分级，与存货所在的仓库不同。
  aliases: [asset location, premises, 资产位置, 存放地点]
  key_fields: [location_name, parent_location, is_group, is_container, latitude, longitude, area, area_uom]
