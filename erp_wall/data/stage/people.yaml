# Each user is created when a scenario first refers to it, and is shared for the rest of the run.
owner:
  roles:
    [Sales User, Sales Manager, Sales Master Manager, Purchase User, Purchase Manager, Purchase Master Manager,
     Stock User, Stock Manager, Item Manager, Accounts User, Accounts Manager, Manufacturing User,
     Manufacturing Manager, Projects User]
controller:
  roles: [Wall Approver, Accounts User, Accounts Manager, Sales User, Sales Master Manager, Purchase User,
          Purchase Master Manager, Stock User]
seller: {roles: [Sales User]}
buyer: {roles: [Purchase User]}
storekeeper: {roles: [Stock User]}
bookkeeper: {roles: [Accounts User]}
manager: {roles: [Wall Manager, Wall Auditor]}
