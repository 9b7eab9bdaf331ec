"""Storing what was read from a file or a paste. Each import is one action."""
