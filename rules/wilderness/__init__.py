"""Hexes, terrain, weather and the figures of a four-hour turn."""
