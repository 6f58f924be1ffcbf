Release Customers:
  about: Customers that were added up to a date.
  reads: [Customer]
  borrows: {phone: [Contact]}
  filters:
    company: {type: Link, of: Company}
    to_date: {type: Date, default: today}
    customer: {type: Link, of: Customer, many: true}
  fixed: {include_disabled: 0}
