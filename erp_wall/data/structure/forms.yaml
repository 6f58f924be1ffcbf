# Desk saves and then submits. For these doctypes a single pass has the same result, in half the time.
submitted_in_one_pass:
  [Delivery Note, Sales Invoice, Purchase Receipt, Purchase Invoice, Journal Entry, Payment Entry, Stock Entry,
   Sales Order, Purchase Order]

# If one of these is set, validation adds rows or amounts after it calculates the totals: POS change,
# advances, paid amounts or withheld tax. Only a second pass includes them.
need_a_second_pass: [is_pos, is_paid, allocate_advances_automatically, apply_tds]
