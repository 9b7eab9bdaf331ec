"""Every change to a game, by subject."""
