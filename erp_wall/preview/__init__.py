"""Presents the effects of a write to one viewer, under that viewer's permissions."""
