"""What goes out as files or on paper, and previews of what comes in."""
