"""Claiming land, building on it, manning it and keeping its accounts."""
