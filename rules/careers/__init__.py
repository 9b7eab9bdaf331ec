"""Levels, shares and retainers."""
