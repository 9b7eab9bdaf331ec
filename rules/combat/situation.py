"""The listed modifiers to an attack and its damage."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.names import Name
from rules.rolls import Modifier, Settled
from rules.wording import sentence


class Fact(Name):
    """Something true of one attack."""

    SHORT_RANGE = "short-range"
    LONG_RANGE = "long-range"
    COVER_1 = "cover-1"
    COVER_2 = "cover-2"
    COVER_3 = "cover-3"
    COVER_4 = "cover-4"
    FULL_COVER = "full-cover"
    RETREATING = "retreating"
    EXHAUSTED = "exhausted"
    FROM_BEHIND = "from-behind"
    BACKSTAB = "backstab"
    MAGIC_1 = "magic-1"
    MAGIC_2 = "magic-2"
    MAGIC_3 = "magic-3"
    BLESSED = "blessed"
    BLIGHTED = "blighted"
    PROTECTED = "protected"
    LOOKING_AWAY = "looking-away"
    TARGET_LOOKING_AWAY = "target-looking-away"
    NAUSEATED = "nauseated"
    PARALYSED = "paralysed"
    WEARY = "weary"
    SMALL_TARGET = "small-target"
    CHARGE = "charge"
    BRACED = "braced"

    @property
    def label(self) -> str:
        name = LISTED[self].name
        return sentence(name)


@dataclass(frozen=True)
class Listed:
    """Within one `group`, only the largest counts. `words` are circumstances that this modifier already covers."""

    name: str
    to_hit: int
    damage: int = 0
    group: str = ""
    words: tuple[str, ...] = ()
    missile_only: bool = False
    times: int = 1


BACKSTAB_MULTIPLIER = 2

LISTED = {
    Fact.SHORT_RANGE: Listed("short range", 1, group="range", words=("range",), missile_only=True),
    Fact.LONG_RANGE: Listed("long range", -1, group="range", words=("range",), missile_only=True),
    Fact.COVER_1: Listed("slight cover", -1, group="cover", words=("cover",)),
    Fact.COVER_2: Listed("half cover", -2, group="cover", words=("cover",)),
    Fact.COVER_3: Listed("good cover", -3, group="cover", words=("cover",)),
    Fact.COVER_4: Listed("near-total cover", -4, group="cover", words=("cover",)),
    Fact.FULL_COVER: Listed("complete cover", 0),
    Fact.RETREATING: Listed("target retreating", 2, group="opening", words=("retreat", "retreating")),
    Fact.EXHAUSTED: Listed("target exhausted", 2, group="opening", words=("exhausted",)),
    Fact.FROM_BEHIND: Listed("from behind", 2, group="opening", words=("behind",)),
    Fact.BACKSTAB: Listed("backstab", 4, group="opening", words=("behind", "from behind"), times=BACKSTAB_MULTIPLIER),
    Fact.MAGIC_1: Listed("magic weapon +1", 1, 1, group="magic", words=("magic weapon",)),
    Fact.MAGIC_2: Listed("magic weapon +2", 2, 2, group="magic", words=("magic weapon",)),
    Fact.MAGIC_3: Listed("magic weapon +3", 3, 3, group="magic", words=("magic weapon",)),
    Fact.BLESSED: Listed("Bless", 1, 1, words=("blessed",)),
    Fact.BLIGHTED: Listed("Blight", -1, -1, words=("blighted",)),
    Fact.PROTECTED: Listed("Protection from Evil", -1),
    Fact.LOOKING_AWAY: Listed("attacker's eyes averted", -4, words=("averted eyes", "looking away")),
    Fact.TARGET_LOOKING_AWAY: Listed("target's eyes averted", 2, words=("averted eyes", "looking away")),
    Fact.NAUSEATED: Listed("nauseated or confused", -2, words=("nausea", "nauseated", "confused")),
    Fact.PARALYSED: Listed("target paralysed", 0),
    Fact.WEARY: Listed("missed rest", -1, -1, words=("weary",)),
    Fact.SMALL_TARGET: Listed("halfling against a large foe", -2),
    Fact.CHARGE: Listed("charge", 0, times=2),
    Fact.BRACED: Listed("braced against a charge", 0, times=2),
}

# What only the people at the table can know. The rest follow from the state of the game.
COVER = (Fact.COVER_1, Fact.COVER_2, Fact.COVER_3, Fact.COVER_4, Fact.FULL_COVER)
MAGIC_WEAPON = (Fact.MAGIC_1, Fact.MAGIC_2, Fact.MAGIC_3)
POSITIONING = (Fact.FROM_BEHIND, Fact.BACKSTAB, Fact.LOOKING_AWAY, Fact.TARGET_LOOKING_AWAY)
FOR_PLAYERS_TO_SAY = (*COVER, *MAGIC_WEAPON, *POSITIONING, Fact.BRACED)

HALFLING_MISSILE_BONUS = 1


def counting(facts: Collection[Fact], *, missile: bool) -> list[Fact]:
    """The facts that count, in the order of the list."""
    best: dict[str, Fact] = {}
    for fact, listed in LISTED.items():
        if fact in facts and (missile or not listed.missile_only):
            rival = best.get(listed.group or fact)
            if rival is None or abs(listed.to_hit) > abs(LISTED[rival].to_hit):
                best[listed.group or fact] = fact
    return list(best.values())


def to_hit_modifiers(facts: Collection[Fact], *, missile: bool, blight: int) -> list[Modifier]:
    return [
        Modifier(LISTED[fact].name, blight if fact is Fact.BLIGHTED else LISTED[fact].to_hit)
        for fact in counting(facts, missile=missile)
    ]


def damage_modifiers(facts: Collection[Fact], *, missile: bool) -> list[Modifier]:
    return [Modifier(LISTED[fact].name, LISTED[fact].damage) for fact in counting(facts, missile=missile)]


def damage_multiplier(facts: Collection[Fact]) -> int:
    """Damage is doubled once, however many reasons there are."""
    return max((LISTED[fact].times for fact in facts), default=1)


def covered_words(facts: Collection[Fact]) -> set[str]:
    return {word for fact in facts for word in (LISTED[fact].name.casefold(), *LISTED[fact].words)}


def before_the_die(facts: Collection[Fact]) -> Settled | None:
    if Fact.FULL_COVER in facts:
        return Settled(False, "the target is in complete cover")
    if Fact.PARALYSED in facts:
        return Settled(True, "the target cannot move")
    return None


def range_fact(distance: int, ranges: tuple[int, ...]) -> Fact | None:
    """The band that a distance falls in, given the top of each. Medium range has no modifier."""
    if distance <= ranges[0]:
        return Fact.SHORT_RANGE
    return None if distance <= ranges[1] else Fact.LONG_RANGE
