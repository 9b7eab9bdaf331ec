class Refusal(Exception):
    """Rolls the action back. Its message is worded for the person who sent it."""


class NotYours(Refusal):
    """The wrong seat sent it."""


class Stale(Refusal):
    """The game has moved on from what the sender saw."""


class AgainstTheRules(Refusal):
    """A referee may send it again, overruling this."""
