"""What referees see of monsters."""
