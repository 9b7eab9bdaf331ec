"""An encounter, from either side of the screen."""
