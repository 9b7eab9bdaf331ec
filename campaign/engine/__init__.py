"""The one write path, with its journal, dice, clock and live updates."""
