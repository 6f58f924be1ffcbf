"""Data migrations, listed in patches.txt."""
