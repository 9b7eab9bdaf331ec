"""Spells to cast and to browse."""
