"""Dungeons: the turn's figures, a level's plan and layout, its traps, and making one at random."""
