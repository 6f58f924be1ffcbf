"""Each module here has `cases(rig)`, which yields what to time."""
