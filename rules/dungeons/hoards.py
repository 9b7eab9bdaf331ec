"""A room's treasure as the referee reads and writes it, one find a line."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from rules.bestiary import treasure
from rules.dice import Dice, RandomDice
from rules.things import magic_items, money
from rules.things.equipment import EQUIPMENT
from rules.things.magic_items import Find

LONGEST_NAME = 80

_COINS = re.compile(r"(?:[0-9][0-9,]* ?(?:pp|gp|ep|sp|cp)\b ?(?:and )?)+", re.IGNORECASE)
_THING = re.compile(
    r"(?:(?P<before>[1-9][0-9]{0,3}) (?:× )?)?(?P<name>.+?)(?: ×(?P<after>[1-9][0-9]{0,3}))?"
    r"(?: (?:\(|worth )(?P<worth>[0-9][0-9,]* ?(?:pp|gp|ep|sp|cp))(?: each)?\)?)?"
)
_MAGIC = re.compile(r"(Potion|Scroll|Ring|Wand|Staff|Rod) of |Treasure Map ")
_GEMS = re.compile(
    r"\b(gem|agate|moonstone|garnet|topaz|rub(y|ies)|pearl|emerald|sapphire|diamond|opal)", re.IGNORECASE
)
_MAP = "Map to "
_SUM = r"[0-9][0-9,]* ?[pgesc]p"

# How modules put things, and how they are read here: first in a whole line, then in each find.
_LINE_WORDINGS = (
    (r"(?<=[0-9]) ?([pgesc])\.p\b\.?", r" \1p"),
    (r",? (?:worth|valued at) ", " worth "),
    (r"\((?:worth|valued at) ", "("),
    (r",? and (?=[0-9]|an? )", ", "),
)
_FIND_WORDINGS = (
    (r"^and |\.$", ""),
    (rf"^an? ({_SUM}) (.+)", r"\2 (\1)"),
    (r"^(?:an?|one) (?=.)", ""),
    (rf"^({_SUM}) (?:in|inside|under) .+", r"\1"),
    (r"^([0-9]+ )?([+−-][0-9]) (.+)", r"\1\3 \2"),
    (r"\(([0-9]+) charges?\)", r"(\1)"),
    (r" [x×] ?([0-9]+)\b", r" ×\1"),
    (r"\b(potion|scroll|ring|wand|rod)s of ", r"\1 of "),
    (r"\b(sword|dagger|spear|axe|mace|hammer|bow|shield)s (?=[+−-][0-9])", r"\1 "),
)
_HOW_MANY = re.compile(r"^[0-9]*d[0-9]+(?:[-+][0-9]+)?(?: ?[x×*] ?[0-9][0-9,]*)?(?= |[pgesc]p\b)")


def write(finds: Iterable[Find]) -> str:
    return "\n".join(map(_line, finds))


def _line(find: Find) -> str:
    if find.name.startswith("Scroll of") and len(find.spells) > 1:
        return f"Scroll of {len(find.spells)} spells"
    if find.looks_like:
        number = find.charges or (find.quantity if find.quantity > 1 else None)
        return find.name + (f" ({number})" if number else "")
    return str(treasure.Hoard((find,), ()))


def read(dice: Dice, text: str, *, expert: bool = False) -> list[Find]:
    """Coins, "2d6 gp", "Garnet ×3 (100 gp each)", magic items by name, "type C", and any other thing at all."""
    parts = (_reworded(_rolled(dice, part), _FIND_WORDINGS) for part in _parts(text))
    return [find for part in parts if part for find in _finds(dice, part, expert)]


def check(text: str) -> None:
    """Refuses now what could not be uncovered later."""
    read(RandomDice(random.Random(0)), text)


def _parts(text: str) -> Iterator[str]:
    """A comma parts two finds, unless what follows goes on describing a magic item."""
    for line in re.split(r"[\n;]", text):
        parts: list[str] = []
        listed = line if line.startswith(_MAP) else _reworded(line, _LINE_WORDINGS)
        for piece in filter(None, (" ".join(each.split()) for each in listed.split(", "))):
            joined = f"{parts[-1]}, {piece}" if parts else ""
            goes_on = re.match(r"sentient|AC 9|[+−-][0-9]( vs|$)", piece) or line.startswith(_MAP)
            if parts and (goes_on or any(name.startswith(_bare(joined)) for name in _magic_names())):
                parts[-1] = joined
            else:
                parts.append(piece)
        yield from parts


def _reworded(text: str, wordings: Iterable[tuple[str, str]]) -> str:
    for pattern, plain in wordings:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text


def _rolled(dice: Dice, part: str) -> str:
    return _HOW_MANY.sub(lambda found: str(max(magic_items.throw_for(dice, "How many", found[0]), 1)), part)


def _finds(dice: Dice, part: str, expert: bool) -> list[Find]:
    if _COINS.fullmatch(part):
        return [Find(EQUIPMENT[coin].name, coin, count) for coin, count in money.parse_coins(part).items()]
    if part.lower().startswith("type "):
        return list(treasure.roll_type(dice, part[5:], expert=expert).finds)
    if part.startswith(_MAP):
        return [Find(part[:LONGEST_NAME], "scroll", looks_like="Old map")]
    found = _THING.fullmatch(part)
    assert found is not None
    count = found["before"] or found["after"]
    if magic := _magic_name(found["name"], is_priced=bool(found["worth"])):
        # A number that was given is not rolled for.
        item = magic_items.make(dice, re.sub(r" \([0-9]+d.*\)$", "", magic) if count else magic, expert=expert)
        return [replace(item, quantity=int(count or item.quantity))]
    name, worth = found["name"][:1].upper() + found["name"][1:LONGEST_NAME], money.parse(found["worth"] or "0")
    kind = ("gem" if _GEMS.search(name) else "valuable") if worth else magic_items.gear_key(name)
    return [Find(name, kind, int(count or 1), worth)]


def _magic_name(typed: str, *, is_priced: bool) -> str:
    """As the lists have it, if they do. Empty for a thing that is not magic, such as a ring of gold with a price."""
    name = _magic_names().get(typed.casefold(), typed[:1].upper() + typed[1:])[:LONGEST_NAME]
    is_enchanted = magic_items.gear_key(name) and magic_items.bonus_in(name)
    return name if (_MAGIC.match(name) and not is_priced) or _bare(name) in _magic_names() or is_enchanted else ""


def _bare(name: str) -> str:
    return re.sub(r" \([0-9d+]+\)$", "", name).casefold()


@cache
def _magic_names() -> dict[str, str]:
    tables = (magic_items.weights(category, expert=True) for category in magic_items.CATEGORIES)
    return {_bare(name): name for table in tables for name in table}
