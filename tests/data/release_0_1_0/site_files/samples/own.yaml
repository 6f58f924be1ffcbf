Customer/release:
  values: {customer_group: <Customer Group>}
  change: {customer_details: Pays by cheque}
