"""Campaigns, the people in them, and the game that they play."""
