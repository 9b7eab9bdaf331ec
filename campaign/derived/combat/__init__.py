"""How an encounter stands."""
