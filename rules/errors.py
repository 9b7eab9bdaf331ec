class RuleError(ValueError):
    """The rules cannot answer. The message names the cause, in words fit to show a player."""
