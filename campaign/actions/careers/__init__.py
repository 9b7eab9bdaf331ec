"""Expeditions and what comes of them: XP, levels, retainers and deaths."""
