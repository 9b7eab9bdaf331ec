"""How names read inside a line of the log. A name that someone typed keeps its capitals."""

THE_PARTY, THE_DUNGEON = "The party", "The dungeon"


def mid_sentence(name: str) -> str:
    return name.lower() if name in (THE_PARTY, THE_DUNGEON) else name
