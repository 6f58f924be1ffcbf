projects-and-support:
  description: Projects, tasks, timesheets, issues, warranty claims and maintenance visits.
  write_domains: [projects, support]
  write: [Event, Note, ToDo]
  read:
    [Company, Country, Currency, File, Fiscal Year, Cost Center, Terms and Conditions, UOM, Item,
     Item Group, Brand, Warehouse, Address, Contact, Customer, Department, Employee, Holiday List,
     Sales Order, Sales Person, Serial No, Territory]
  reports: [Project Summary, Timesheet Billing Summary, Issue Summary]
  metrics: [serial_history]
  roles: [Maintenance Manager, Maintenance User, Projects Manager, Projects User, Support Team]
