"""The campaign's own monsters, and treasure."""
