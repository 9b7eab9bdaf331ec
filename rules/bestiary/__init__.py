"""Monsters, their treasure, and how dangerous they are."""
