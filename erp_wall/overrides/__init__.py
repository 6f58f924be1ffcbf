"""Extensions of Frappe's and ERPNext's controllers, and `doc_events` handlers."""
