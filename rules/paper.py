"""Reading what is written on a paper sheet, and checking that the dice could have given it."""

import re
from dataclasses import dataclass

from rules import advancement, creation
from rules.classes import Hero
from rules.equipment import EQUIPMENT
from rules.errors import RuleError

LONGEST_NAME = 80
_COUNT = r"[-−]?\d{1,9}"
_ENTRY = re.compile(
    rf"(?:(?P<before>{_COUNT})(?:\s*[x×]\s+|\s+|(?=[pgesc]p$)))?(?P<name>.+?)(?:\s+[x×]\s*(?P<after>{_COUNT}))?",
    re.IGNORECASE,
)
_BONUS = re.compile(r"\s*([-−+][1-5])$")
_OTHER_NAMES = {
    "chain": "chainmail",
    "plate": "plate-mail",
    "leather armour": "leather",
    "leather armor": "leather",
    "ration": "standard-ration",
    "long sword": "sword",
    "sack": "large-sack",
    "spike": "iron-spikes",
    "gold": "gp",
    "silver": "sp",
    "copper": "cp",
}


@dataclass(frozen=True)
class Belonging:
    """`kind` is a key of the equipment list, or empty. `name` is empty where the list's own will do."""

    kind: str
    count: int
    name: str = ""
    bonus: int = 0


def entries(text: str) -> list[str]:
    """A list that was typed with commas or on separate lines. The comma of 1,000 parts nothing."""
    parts = re.split(r"[;\n]|(?<!\d),|,(?!\d{3})", text)
    return [entry for part in parts if (entry := " ".join(part.split()))]


def belonging(entry: str) -> Belonging:
    """Reads "6 torches", "arrows ×20", "sword +1" or "120 gp". Anything else is kept as it was written."""
    match = _ENTRY.fullmatch(re.sub(r"(?<=\d),(?=\d{3})", "", entry))
    assert match is not None
    name, count = match["name"], int((match["before"] or match["after"] or "1").replace("−", "-"))
    if count < 1:
        raise RuleError(f"“{entry[:40]}”: a count must be at least 1.")
    if len(name) > LONGEST_NAME:
        raise RuleError(f"“{name[:30]}…” is longer than {LONGEST_NAME} characters. Put each thing on its own line.")
    written, magic = name[0].upper() + name[1:], _BONUS.search(name)
    bare = _BONUS.sub("", name)
    kind = next(
        (key for key, gear in EQUIPMENT.items() if gear.name.lower() == bare.lower()), _KINDS.get(_plain(bare), "")
    )
    if kind and magic:
        return Belonging(kind, count, written, int(magic[1].replace("−", "-")))
    return Belonging(kind, count, "" if kind else written)


def faults(hero: Hero, xp: int, hit_points: int, *, caps: bool) -> list[str]:
    """Each way in which this character could not have come about by the rules."""
    low, high = creation.LOWEST_ROLL, creation.HIGHEST_ROLL
    found = [
        f"{ability.label} runs from {low} to {high}, not {score}."
        for ability, score in hero.scores.items()
        if not low <= score <= high
    ]
    if lack := creation.shortfall(hero.calling, hero.scores):
        found.append(f"{hero.calling.label} needs {lack}.")
    least, most = (
        advancement.hit_points(hero, [face] * advancement.LAST_HIT_DIE)
        for face in (1, hero.calling.advancement.hit_die)
    )
    if not least <= hit_points <= most:
        found.append(f"At level {hero.level} the dice give {least} to {most} hit points, not {hit_points:,}.")
    if xp < (needed := advancement.xp_for(hero.calling, hero.level)):
        found.append(f"Level {hero.level} takes {needed:,} XP, not {xp:,}.")
    if (ceiling := advancement.most_xp(hero, caps=caps)) is not None and xp > ceiling:
        found.append(f"At level {hero.level} there can be at most {ceiling:,} XP, not {xp:,}.")
    return found


def _plain(name: str) -> str:
    """Without case, spaces, anything in brackets, or a plural ending."""
    letters = re.sub(r"\(.*\)|[^a-z]", "", name.lower())
    return re.sub(r"(?<=ch)es$|s$", "", letters)


_KINDS = (
    {_plain(gear.name): key for key, gear in EQUIPMENT.items()}
    | {_plain(key): key for key in EQUIPMENT}
    | {_plain(name): key for name, key in _OTHER_NAMES.items()}
)
