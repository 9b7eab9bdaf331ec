"""The hex map, the journey and the plan, as pages show them."""
