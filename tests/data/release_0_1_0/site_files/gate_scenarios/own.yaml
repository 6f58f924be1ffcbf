release_travel_paid: {shape: bank_journal, debit: Travel Expenses, credit: Checking, party: Coast Rail}
