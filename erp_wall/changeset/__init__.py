"""Records the effects of a write, and compares two sets of effects."""
