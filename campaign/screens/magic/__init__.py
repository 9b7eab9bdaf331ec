"""Spells to cast, memorise and browse, and saves to roll."""
