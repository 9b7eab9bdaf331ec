"""Keyed dungeons: their plans, how they are laid out, their traps, and making and changing them by dice."""
