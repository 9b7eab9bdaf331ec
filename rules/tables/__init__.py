"""The game's tables, written as data."""
