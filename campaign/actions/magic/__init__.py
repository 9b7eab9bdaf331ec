"""Spells, magic items in use, and monsters' powers."""
