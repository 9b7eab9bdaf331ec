"""Telling what a thing is from the way it is written: "3 flasks of oil", "+1 sword", "ruby (500 gp)"."""

import re
from dataclasses import replace
from functools import cache

from rules.dice import Dice
from rules.errors import RuleError
from rules.magic import spells
from rules.things import magic_items, money
from rules.things.equipment import EQUIPMENT
from rules.things.magic_items import Find

LONGEST_NAME = 80
DAYS_A_WEEK = 7

_COUNT = r"[-−]?\d{1,9}"
_COIN = r"[pgesc]p\b"
_COUNTED = re.compile(
    rf"(?:(?P<before>{_COUNT})(?:\s*[x×]\s+|\s+(?!{_COIN} \w|(?:ft|feet|foot)\b)|(?={_COIN}$)))?(?P<name>.+?)"
    rf"(?:\s+[x×]\s*(?P<after>{_COUNT})|\s*\((?P<bracketed>{_COUNT})\))?",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(?<![\w+])[-−+][1-9]\b")
_CHARGES = re.compile(r"\s*\(?(?:with )?(\d{1,3}) charges?\)?", re.IGNORECASE)
_VALUE = re.compile(rf"\(?(?:worth )?(\d[\d,]* ?{_COIN})(?: each)?\)?", re.IGNORECASE)
_REMARK = re.compile(r"\(\D+\)")
_MEASURE = re.compile(r"^(?:(?:flask|vial|coil|suit|set|quiver|day|week)s?'? (?:of )?|\d+ ?(?:ft|feet|foot) (?:of )?)")
_OTHER_NAMES = {
    "chainmail": "chain, chain armour, chain armor",
    "plate-mail": "plate, plate armour, plate armor",
    "leather": "leather armour, leather armor",
    "sword": "long sword, normal sword",
    "two-handed-sword": "greatsword",
    "hand-axe": "axe",
    "short-bow": "bow",
    "staff": "quarterstaff",
    "bolts": "quarrel",
    "silver-tipped-arrow": "silver arrow",
    "standard-ration": "ration",
    "oil": "oil flask, lamp oil",
    "waterskin": "wineskin",
    "tinder-box": "flint and steel",
    "thieves-tools": "thief's tools, lockpick",
    "large-sack": "sack",
    "iron-spikes": "spike",
    "gp": "gold",
    "sp": "silver",
    "cp": "copper",
    "pp": "platinum",
    "ep": "electrum",
}
_PRECIOUS = {
    "jewellery": "jewellery jewelry ring necklace bracelet brooch crown circlet earring pendant torc",
    "gem": "gem jewel diamond emerald ruby rubies sapphire pearl opal topaz garnet amethyst agate jade onyx amber",
}
_ALWAYS_MAGIC = re.compile(r"\b(potion|scroll|wand)s?\b(?! case| tube)", re.IGNORECASE)


def read(dice: Dice, entry: str) -> Find:
    """One line of a list. "Torches" with no number is as many as a shop sells together."""
    match = _COUNTED.fullmatch(re.sub(r"(?<=\d),(?=\d{3})", "", entry))
    assert match is not None
    name, typed = match["name"], match["before"] or match["after"] or match["bracketed"]
    count = int((typed or "1").replace("−", "-"))
    if count < 1:
        raise RuleError(f"“{entry[:40]}”: a count must be at least 1.")
    if len(name) > LONGEST_NAME:
        raise RuleError(f"“{name[:30]}…” is longer than {LONGEST_NAME} characters. Put each thing on its own line.")
    found = named(dice, name)
    if found.kind.endswith("ration") and "week" in name.lower():
        count *= DAYS_A_WEEK
    elif found.kind and not typed and name.endswith("s"):
        count = EQUIPMENT[found.kind].bundle
    return replace(found, quantity=count)


def named(dice: Dice, name: str) -> Find:
    """What a name says of one thing. It has no `kind` if it is on no list. The dice give charges that are left out."""
    written, bonus, kind = name[0].upper() + name[1:], bonus_in(name), _kind(name)
    if kind in money.COINS:
        return Find(written) if bonus or _REMARK.search(name) else Find(EQUIPMENT[kind].name, kind)
    if kind and bonus:
        return Find(written, kind, bonus=bonus)
    if bonus or _ALWAYS_MAGIC.search(name) or _CHARGES.search(name) or spells.slug(name) in _magic_names():
        return _magic(dice, written)
    if (value := _VALUE.search(name)) and (bare := _VALUE.sub("", name).strip(" ,")):
        return Find(bare[0].upper() + bare[1:], _precious(bare), value_cp=money.parse(value[1]))
    is_described = _REMARK.search(name) and name.lower() not in _kinds()
    return Find(written if is_described or not kind else EQUIPMENT[kind].name, kind)


def bonus_in(name: str) -> int:
    found = _BONUS.search(name)
    return int(found[0].replace("−", "-")) if found else 0


def suggestions() -> list[str]:
    """The names of the magic item tables that stand for one definite thing."""
    return sorted(name for name in _magic_names().values() if not re.search("Armour|Treasure Map", name))


def _kind(name: str) -> str:
    """What follows a weapon's bonus, as in "Sword +1, flaming", does not change its kind."""
    bare = next((part for part in _BONUS.split(name.lower()) if part.strip()), "").strip().removeprefix("cursed ")
    return _kinds().get(bare) or _kinds().get(_plain(bare)) or _kinds().get(_plain(_MEASURE.sub("", bare)), "")


def _magic(dice: Dice, written: str) -> Find:
    charges = _CHARGES.search(written)
    name = _ALWAYS_MAGIC.sub(r"\1", _CHARGES.sub("", written)).strip(" ,") or written
    turned = re.sub(r"(?i)^(.+) (potion|scroll|wand)$", r"\2 of \1", name)
    listed = _magic_names().get(spells.slug(turned))
    found = magic_items.make(dice, listed or turned.title(), expert=True)
    is_rolled = found.kind == "scroll" and found.spells and listed
    return replace(
        found,
        name=found.name if is_rolled else listed or name,
        quantity=1,
        looks_like="",
        bonus=bonus_in(name),
        charges=int(charges[1]) if charges else found.charges,
    )


def _precious(name: str) -> str:
    words = {each for word in re.findall(r"\w+", name.lower()) for each in (word, word.removesuffix("s"))}
    return next((kind for kind, names in _PRECIOUS.items() if words & set(names.split())), "valuable")


def _plain(name: str) -> str:
    """Without case, spaces, anything in brackets, or a plural ending."""
    letters = re.sub(r"\(.*\)|[^a-z]", "", name.lower())
    return re.sub(r"(?<=ch)es$|s$", "", letters)


@cache
def _kinds() -> dict[str, str]:
    return (
        {_plain(gear.name): key for key, gear in EQUIPMENT.items()}
        | {_plain(key): key for key in EQUIPMENT}
        | {_plain(name): key for key, names in _OTHER_NAMES.items() for name in names.split(", ")}
        | {gear.name.lower(): key for key, gear in EQUIPMENT.items()}
        | {"rations (iron)": "iron-ration", "rations (standard)": "standard-ration"}
    )


@cache
def _magic_names() -> dict[str, str]:
    tables = (magic_items.weights(category, expert=True) for category in magic_items.CATEGORIES)
    names = (name.partition(" (")[0] for table in tables for name in table)
    return {spells.slug(name): name for name in names}
