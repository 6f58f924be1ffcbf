"""The gate self-test, `wall exam gate`: correct and wrong month-end entries, with the gate on and off."""
