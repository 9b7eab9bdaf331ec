"""Accounts, seats and links. None of this is part of a game, so none of it is undone."""
