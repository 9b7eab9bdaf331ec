"""What goes out as files or on paper, and sketches of what comes in."""
