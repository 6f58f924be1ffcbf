"""The scenario self-test, `wall exam scenarios`: YAML dialogs, checked against the audit log and the database."""
