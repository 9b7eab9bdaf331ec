"""The hex map, journeys over it, and plans for them."""
