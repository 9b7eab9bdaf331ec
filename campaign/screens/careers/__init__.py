"""Levels, retainers, recaps and the memorial."""
