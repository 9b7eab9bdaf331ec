"""The danger forecast, in words."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from campaign.derived.bestiary.forecast import Outlook
from rules.bestiary import monsters
from rules.bestiary.forecast import LONGEST_FIGHT
from rules.bestiary.monsters import StatLine
from rules.magic import powers
from rules.wording import listed

# What the forecast does not play, by how the tag begins.
_UNPLAYED = {"spell": "spells", "magic-powers": "magic", "regeneration": "regeneration", "swallow": "swallowing"}
_UNPLAYED |= {"hug": "hug", "trample": "trampling", "blood-drain": "blood drain", "constriction": "constriction"}
_UNPLAYED |= {"acid": "acid", "invisibility": "invisibility", "energy-drain": "energy drain, unless one touch kills"}


@dataclass(frozen=True)
class Share:
    label: str
    chance: Fraction

    @property
    def percent(self) -> int:
        """Whole figures, which is all that so many plays can tell. Only never is 0, and only always is 100."""
        return int(self.chance * 100) if self.chance in (0, 1) else max(1, min(round(self.chance * 100), 99))


@dataclass(frozen=True)
class Reading:
    foes: str
    plays: int
    omens: list[Share]
    rounds: int
    span: tuple[int, int]
    endless: bool
    perils: list[Share]
    narrow: bool
    unplayed: list[str]


def reading(outlook: Outlook) -> Reading:
    result = outlook.forecast
    kinds = Counter(each.stat_block.line for each in outlook.foes if each.stat_block)
    omens = (("The party wins", result.won), ("Someone dies", result.with_a_death), ("All are lost", result.all_lost))
    deaths = zip(outlook.friends, result.deaths, strict=True)
    return Reading(
        foes=listed([f"{n} {monsters.plural(line.name)}" if n > 1 else line.name for line, n in kinds.items()]),
        plays=result.plays,
        omens=[Share(label, result.share(count)) for label, count in omens],
        rounds=result.length(50),
        span=(result.length(10), result.length(90)),
        endless=result.length(90) == LONGEST_FIGHT,
        perils=[Share(each.name, result.share(count)) for each, count in deaths if each.is_character],
        narrow=outlook.narrow,
        unplayed=[f"{line.name}: {listed(left)}" for line in kinds if (left := _unplayed(line))],
    )


def _unplayed(line: StatLine) -> list[str]:
    tagged = [label for start, label in _UNPLAYED.items() if any(tag.startswith(start) for tag in line.tags)]
    return list(dict.fromkeys([*(blow.label for blow in powers.powers_of(line)), *tagged]))
