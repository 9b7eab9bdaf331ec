"""Encounters and fights."""
