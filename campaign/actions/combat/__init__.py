"""Encounters and fights, from the first sight of a monster to the last blow."""
