"""The coverage self-test, `wall exam census`: a case for each card, operation, chain, method key, report and metric."""
