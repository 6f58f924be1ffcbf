"""The fault-injection self-test, `wall exam faults`: concurrent agents while servers are killed and restarted."""
