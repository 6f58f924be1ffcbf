"""Authentication, permissions and budgets, and the guards that enforce them independently of other code."""
