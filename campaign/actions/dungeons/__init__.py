"""Dungeon turns, and keyed dungeons: making them, exploring them, mapping them, and how they change."""
