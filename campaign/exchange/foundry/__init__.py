"""Actors of Foundry VTT's Old-School Essentials system."""
