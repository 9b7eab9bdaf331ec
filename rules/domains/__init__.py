"""Land, strongholds and those who serve there."""
