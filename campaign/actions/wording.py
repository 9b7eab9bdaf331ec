"""How names read inside a line of the log. A name that someone typed keeps its capitals."""

from campaign.derived import fight
from campaign.engine.table import Table
from campaign.models import Side
from rules import monsters

THE_PARTY, THE_DUNGEON = "The party", "The dungeon"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(name: str) -> str:
    return name.lower() if name in (THE_PARTY, THE_DUNGEON) else name


def side_called(table: Table, side: Side) -> str:
    """As in "the party", "the Goblins", "the Ogre" or "Lord Vane"."""
    if side.is_party:
        return mid_sentence(side.name)
    return side.name if _needs_no_article(table, side) else f"the {side.name}"


def headcount(table: Table, side: Side) -> str:
    """As in "6 Goblins", "an Ogre" or "Lord Vane"."""
    if (count := len(fight.roster(table, side))) > 1:
        return f"{count} {side.name}"
    if _needs_no_article(table, side):
        return side.name
    vowel = side.name.lower().startswith(tuple("aeiou")) and not side.name.lower().startswith("uni")
    return f"{'an' if vowel else 'a'} {side.name}"


def side_does(table: Table, side: Side, one: str, many: str) -> str:
    """The side with whichever verb agrees with it."""
    several = not side.is_party and len(fight.roster(table, side)) > 1
    return sentence(f"{side_called(table, side)} {many if several else one}")


def _needs_no_article(table: Table, side: Side) -> bool:
    """It has one already, or it is one creature with a capitalised name that the bestiary does not know."""
    if side.name.lower().startswith(("a ", "an ", "the ")):
        return True
    is_a_kind = side.name[0].islower() or any(line.name == side.name for line in monsters.bestiary().values())
    return len(fight.roster(table, side)) == 1 and not is_a_kind
