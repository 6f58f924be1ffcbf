Account/fixed assets: {values: {parent_account: <Account/assets>, account_type: Fixed Asset}}
Account/depreciated: {values: {parent_account: <Account/assets>, account_type: Accumulated Depreciation}}
Account/depreciation: {values: {parent_account: <Account/expenses>, account_type: Depreciation}}
Location: {change: {is_container: 1}}
Location/second: {}
Asset Category:
  values:
    accounts:
      - {company_name: <Company>, fixed_asset_account: <Account/fixed assets>,
         accumulated_depreciation_account: <Account/depreciated>, depreciation_expense_account: <Account/depreciation>}
  change: {non_depreciable_category: 1}
Item/asset: {values: {is_stock_item: 0, is_fixed_asset: 1, asset_category: <Asset Category>}}
Asset:
  values:
    {item_code: <Item/asset>, asset_type: Existing Asset, available_for_use_date: <today>, net_purchase_amount: 1200,
     cost_center: <Cost Center>, maintenance_required: 1, calculate_depreciation: 1,
     finance_books:
       [{depreciation_method: Straight Line, depreciation_start_date: <today>,
         total_number_of_depreciations: 12, frequency_of_depreciation: 1}]}
Asset/composite: {values: {item_code: <Item/asset>, asset_type: Composite Asset, net_purchase_amount: 0}, draft: true}
Asset Capitalization:
  values: {target_asset: <fresh Asset/composite>, stock_items: [{item_code: <Item>, warehouse: <Warehouse>, stock_qty: 1}]}
  after: [Stock Entry/stock]
Asset Movement:
  values: {purpose: Transfer, assets: [{asset: <fresh Asset>, target_location: <Location/second>}]}
  change: {assets: [{idx: 1, target_location: <fresh Location>}]}
Asset Repair: {values: {repair_status: Completed, failure_date: <today> 00:00:01, completion_date: <now>}}
Asset Value Adjustment:
  values: {asset: <fresh Asset>, new_asset_value: 1000, difference_account: <Account>}
  change: {new_asset_value: 900}
Role: {find: [{name: Maintenance User}]}
Asset Maintenance Team:
  values: {maintenance_team_members: [{team_member: <fresh User>}]}
  change: {maintenance_manager: <User>}
Asset Maintenance:
  values: {asset_name: <fresh Asset>, asset_maintenance_tasks: [{assign_to: <User>}]}
  change: {asset_maintenance_tasks: [{idx: 1, periodicity: Weekly}]}
Asset Maintenance Log:
  values:
    {asset_maintenance: <Asset Maintenance>, task: <Asset Maintenance.asset_maintenance_tasks.0.name>,
     maintenance_status: Completed, completion_date: <today>}

Project: {}
Task: {values: {project: <Project>}}
Activity Type: {change: {billing_rate: 30}}
Activity Cost: {change: {billing_rate: 30}}
Timesheet:
  values: {time_logs: [{activity_type: <Activity Type>, from_time: <now>, hours: 2, is_billable: 1, billing_rate: 30}]}
Timesheet > Sales Invoice: {values: {customer: <Customer>, items: [{item_code: <Item/service>, qty: 2, rate: 30}]}}

Issue: {}
Warranty Claim: {values: {item_code: <Item>}}
Maintenance Schedule:
  values: {customer: <Customer>, items: [{item_code: <Item>, start_date: <today>, end_date: <today+89>, no_of_visits: 3, sales_person: <Sales Person>}]}
  change: {items: [{idx: 1, no_of_visits: 2}]}
Maintenance Visit:
  values: {purposes: [{item_code: <Item>, service_person: <Sales Person>, work_done: Oiled}]}
Warranty Claim > Maintenance Visit:
  values: {completion_status: Fully Completed, purposes: [{idx: 1, service_person: <Sales Person>, work_done: Oiled}]}

Quality Procedure: {}
Quality Goal: {}
Quality Feedback: {values: {document_type: Customer, document_name: <Customer>}}
Event: {values: {event_type: Public}}
Incoterm: {values: {code: EXM}}
Video: {values: {provider: Vimeo, url: "https://example.com/<new>"}}
