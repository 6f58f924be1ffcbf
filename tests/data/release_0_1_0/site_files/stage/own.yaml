customer: {tax_id: "1234"}
