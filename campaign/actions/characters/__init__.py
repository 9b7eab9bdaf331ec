"""Making characters, and changing their sheets."""
