release_unblock:
  description: Release a bill that is on hold.
  doctypes: [Purchase Invoice]
  right: submit
  function: unblock_invoice
