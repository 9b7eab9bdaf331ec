"""Items, coins and animals."""
