"""Stat lines, and the bestiary."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property

from rules.dice import Expression, parse_amount
from rules.errors import RuleError
from rules.hit_dice import HitDice
from rules.tables.files import rows
from rules.tables.house import MORALE_TARGET, ORDINARY_SURPRISE
from rules.wording import listed

MAX_ATTACKS = 20
CURRENT_HIT_POINTS = "hp"

_ATTACK = re.compile(r"([0-9]+)x (\S+) ([^\s;]+)((?: \[[^]]+\])*)")
_MISSILES = {"thrown-rock", "rock", "boulder", "spit", "tail-spike", "magma-jet", "oil-spray", "spray"}
_POWERS = {"breath", "gaze", "song", "magic", "spell", "group-spell", "lightning-bolt", "heat-aura", "cold-aura"}
_POWERS |= {"swarm", "spores"}
_NORMAL_HUMAN_THAC0 = 20
_PLURALS = {"man": "men", "wolf": "wolves", "elf": "elves", "dwarf": "dwarves", "fish": "fish", "thief": "thieves"}
_PLURALS |= {"human": "humans", "swine": "swine", "cyclops": "cyclopes", "bass": "bass", "shaman": "shamans"}
_PLURALS |= {"rhinoceros": "rhinoceroses", "pegasus": "pegasi", "djinni": "djinn", "efreeti": "efreet"}
_PLURALS |= {"caiman": "caimans", "mouse": "mice", "sheep": "sheep", "deer": "deer", "dead": "dead", "folk": "folk"}


@dataclass(frozen=True)
class Blow:
    """One attack in a routine. Its damage is dice, "0" for an effect alone, or the monster's own hit points."""

    name: str
    damage: str
    effects: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.name.replace("-", " ")

    @property
    def is_missile(self) -> bool:
        return self.name in _MISSILES

    @property
    def is_power(self) -> bool:
        """Breath, a gaze and the like take no roll to hit."""
        return self.name in _POWERS

    def dice(self, hit_points: int) -> Expression | None:
        if self.damage == CURRENT_HIT_POINTS:
            return Expression(constant=hit_points)
        return None if self.damage == "0" else parse_amount(self.damage)


@dataclass(frozen=True)
class StatLine:
    """An AC of None needs no roll to hit, and a morale of None is the referee's to choose."""

    name: str
    ac: int | None
    hit_dice: str
    thac0: int
    attacks: str
    movement: str
    saves: tuple[int, ...]
    morale: int | None
    xp: int
    tags: tuple[str, ...] = ()
    fixed_hp: int | None = None
    number_appearing: str = "1"

    @cached_property
    def dice(self) -> HitDice:
        return HitDice.parse(self.hit_dice)

    @property
    def attack_bonus(self) -> int:
        return 0 if self.thac0 == _NORMAL_HUMAN_THAC0 else self.dice.whole

    @property
    def hit_points(self) -> Expression:
        return Expression(constant=self.fixed_hp) if self.fixed_hp else self.dice.hit_points

    @cached_property
    def routines(self) -> tuple[tuple[Blow, ...], ...]:
        """The alternatives open to it in a round, each a run of blows."""
        return tuple(blows for routine in self.attacks.split("|") if (blows := _blows(routine)))

    @property
    def speed(self) -> int:
        return int(self.movement.split(";")[0].split()[-1])

    @property
    def infravision(self) -> bool:
        return "no-infravision" not in self.tags

    @property
    def surprises_on(self) -> int:
        """Its chance in 6. A tag that holds only in some places is left to the referee."""
        if "always-surprises" in self.tags:
            return 6
        return next((int(tag[-1]) for tag in self.tags if re.fullmatch(r"surprise-1-[1-5]", tag)), ORDINARY_SURPRISE)


def _blows(routine: str) -> tuple[Blow, ...]:
    blows: list[Blow] = []
    for count, name, damage, notes in _ATTACK.findall(routine):
        effects = tuple(note for note in re.findall(r"\[([^]]+)\]", notes) if not note.startswith("by-weapon"))
        blows += [Blow(name, damage, effects)] * int(count)
    return tuple(blows)


def describe(routine: tuple[Blow, ...]) -> str:
    """A routine as a stat block words it: "2 × claw 1d3, bite 1d6"."""
    parts = []
    for blow in dict.fromkeys(routine):
        times = f"{routine.count(blow)} × " if routine.count(blow) > 1 else ""
        parts.append(f"{times}{blow.label}" + ("" if blow.damage == "0" else f" {blow.damage}"))
    return ", ".join(parts)


def parse_damage(text: str) -> list[Expression]:
    each = [parse_amount(part) for part in re.split(r"[/;]|,(?![0-9]{3})", text)]
    if len(each) > MAX_ATTACKS:
        raise RuleError(f"A monster can have at most {MAX_ATTACKS} attacks in a round.")
    for expression in each:
        parse_amount(str(expression))  # It is kept as text, which can be longer than what was typed.
    return each


def improvise(name: str, *, ac: int, hit_dice: str, damage: str, morale: int | None, speed: int) -> StatLine:
    """A monster from a few figures. `damage` lists each attack, as in "1d4/1d4/1d8"; the rest follows its Hit Dice."""
    dice, each = HitDice.parse(hit_dice), parse_damage(damage)
    if morale is not None:
        MORALE_TARGET.at(morale)  # Refused now, and not at the first check.
    attacks = "; ".join(f"1x attack {expression}" for expression in each)
    return StatLine(
        name, ac, "".join(hit_dice.split()), dice.thac0, attacks, f"base {speed}", dice.saves, morale, dice.xp
    )


@cache
def bestiary() -> dict[str, StatLine]:
    return {row["key"]: _stat_line(row) for row in rows("monsters.csv")}


def _stat_line(row: dict[str, str]) -> StatLine:
    numbers = (row["number_dungeon"], row["number_lair"], "1")
    return StatLine(
        name=row["name"],
        ac=int(row["ac"]) if row["ac"] else None,
        hit_dice=row["hit_dice"],
        thac0=int(row["thac0"]),
        attacks=row["attacks"],
        movement=row["movement"],
        saves=tuple(map(int, row["saves"].split())),
        morale=int(row["morale"]) if row["morale"] else None,
        xp=int(row["xp"]),
        tags=tuple(row["tags"].split()),
        fixed_hp=int(row["fixed_hp"]) if row["fixed_hp"] else None,
        number_appearing=next(number for number in numbers if number not in ("", "0", "varies")),
    )


def plural(name: str) -> str:
    stem = re.split(r" \(| of ", name)[0]
    rest = name[len(stem) :]
    ending = max((ending for ending in _PLURALS if stem.lower().endswith(ending)), key=len, default="")
    if ending:
        cut = len(stem) - len(ending) + 1
        stem = stem[:cut] + _PLURALS[ending][1:]
    elif re.search(r"(us|ss|x|ch|sh)$", stem):
        stem += "es"
    elif re.search(r"[^aeiou]y$", stem):
        stem = stem[:-1] + "ies"
    elif re.search(r"[a-rt-z]$", stem):
        stem += "s"
    return stem + rest


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", name.lower()).replace("\u0308", "")))


@cache
def _by_name() -> dict[str, StatLine]:
    return {_plain(name): line for line in bestiary().values() for name in (line.name, plural(line.name))}


def search(text: str) -> list[StatLine]:
    """The monsters whose name has a word beginning with each word of the text, in alphabetical order."""
    patterns = [re.compile(rf"\b{word}") for word in _plain(text).split()]
    found = {line.name: line for known, line in _by_name().items() if all(each.search(known) for each in patterns)}
    return [found[name] for name in sorted(found)]


def find(name: str) -> StatLine:
    """A bestiary monster by its name, singular or plural, or by words that only one name has."""
    wanted = _plain(name)
    if line := _by_name().get(wanted):
        return line
    words = set(wanted.split())
    sharing = list({line.name: line for known, line in _by_name().items() if words <= set(known.split())}.values())
    if words and len(sharing) == 1:
        return sharing[0]
    close = [_by_name()[known] for known in get_close_matches(wanted, _by_name(), n=4)]
    names = list(dict.fromkeys(line.name for line in (sharing if words and sharing else close)))[:6]
    hint = f"It has {listed(names)}." if names else "Type its figures instead."
    raise RuleError(f"The bestiary has no “{name}”. {hint}")
