"""What each page shows. Whatever a player gets is a frozen dataclass of named fields, never a model."""
