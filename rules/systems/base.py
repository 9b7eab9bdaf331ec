"""What every dice system answers, and the parts that both answer alike."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from rules.bestiary.monsters import StatLine
from rules.characters.classes import Hero
from rules.circumstances import ORDINARY, Circumstances
from rules.combat import situation
from rules.combat.situation import Fact
from rules.dice import Chance, Expression
from rules.lookups import ability_modifier, morale_target
from rules.names import Ability, Name, Save, Species, Turning, Undead
from rules.rolls import D20, Amount, Check, Modifier, Settled, modifiers
from rules.wording import number

FEARLESS = 12
HOLDS = ("holds", "breaks")
ALERT = ("not surprised", "surprised")


class SystemName(Name):
    TARGET_NUMBERS = "target-numbers"
    CLASSIC = "classic"

    @property
    def label(self) -> str:
        return super().label.replace("-", " ")


@dataclass(frozen=True)
class Options:
    factor_step: int = 3
    blight: int = -1
    elf_takes_better_saves: bool = False


@dataclass(frozen=True)
class Strike:
    """One attack, before its target's armour is known. `to_hit` and `to_damage` come of its weapon, or of magic."""

    attacker: Hero | StatLine
    missile: bool = False
    facts: frozenset[Fact] = frozenset()
    circumstances: Circumstances = ORDINARY
    to_hit: tuple[Modifier, ...] = ()
    to_damage: tuple[Modifier, ...] = ()


class DiceSystem(ABC):
    name: ClassVar[SystemName]
    initiative_die: ClassVar[Expression]
    uses_factors: ClassVar[bool]

    def __init__(self, options: Options) -> None:
        self.options = options

    @abstractmethod
    def ability_check(self, ability: Ability, score: int, circumstances: Circumstances = ORDINARY) -> Check: ...

    @abstractmethod
    def skill_check(self, label: str, chance: Chance, circumstances: Circumstances = ORDINARY) -> Check:
        """Something that a character attempts on a z-in-x or percentage chance."""

    @abstractmethod
    def surprise(self, label: str, in_six: int = 2) -> Check:
        """Succeeds when the side is not surprised."""

    @abstractmethod
    def reaction(self, charisma: int | None = None, extra: Collection[Modifier] = ()) -> Amount: ...

    @abstractmethod
    def turning(self, cleric_level: int) -> Amount: ...

    @abstractmethod
    def turning_outcome(self, cleric_level: int, thrown: int, undead: Undead) -> Turning: ...

    @abstractmethod
    def turning_hit_dice(self) -> Amount: ...

    @abstractmethod
    def hit_dice_turned(self, total: int) -> int: ...

    @abstractmethod
    def circumstance_modifiers(
        self, circumstances: Circumstances, attack: Collection[Fact] | None = None
    ) -> list[Modifier]:
        """`attack` holds the facts of an attack, and is None for any other roll."""

    @abstractmethod
    def _save_base(self, hero: Hero, save: Save) -> tuple[int, Modifier]:
        """The target, and the species' bonus."""

    @abstractmethod
    def _attack_base(self, attacker: Hero | StatLine) -> tuple[int, Modifier]:
        """The target against AC 0, and the bonus for level or Hit Dice."""

    @abstractmethod
    def _nerve(self, label: str, score: int, applied: tuple[Modifier, ...], settled: Settled | None) -> Check: ...

    def save(
        self, who: Hero | StatLine, save: Save, circumstances: Circumstances = ORDINARY, *, magical: bool = False
    ) -> Check:
        own: list[Modifier] = []
        if isinstance(who, StatLine):
            target = who.saves[save.column]
        else:
            target, species_bonus = self._save_base(who, save)
            own = [species_bonus, *([who.modifier(Ability.WISDOM)] if magical or save.always_magical else [])]
        applied = modifiers(*own, *self.circumstance_modifiers(circumstances))
        return Check(f"Save against {save.label.lower()}", D20, target, applied, outcomes=("saved", "failed"))

    def attack(self, strike: Strike, ac: int | None, label: str = "To hit") -> Check:
        against_zero, skill = self._attack_base(strike.attacker)
        own = [skill]
        if isinstance(hero := strike.attacker, Hero):
            own.append(hero.modifier(Ability.DEXTERITY if strike.missile else Ability.STRENGTH))
            if strike.missile and hero.is_a(Species.HALFLING):
                own.append(Modifier("halfling", situation.HALFLING_MISSILE_BONUS))
        applied = modifiers(
            *own,
            *strike.to_hit,
            *situation.to_hit_modifiers(strike.facts, missile=strike.missile, blight=self.options.blight),
            *self.circumstance_modifiers(strike.circumstances, strike.facts),
        )
        settled = situation.before_the_die(strike.facts)
        if ac is None and not settled:
            settled = Settled(True, "the target cannot be missed")
        target = against_zero - (ac or 0)
        return Check(label, D20, target, applied, naturals=True, settled=settled, outcomes=("hit", "miss"))

    def open_attack(self, strike: Strike) -> Amount:
        """An attack whose target is not given. Its outcome is the best AC that it hits."""
        check = self.attack(strike, 0)
        return Amount(check.label, D20, check.modifiers, reading=lambda total: f"AC {number(check.target - total)}")

    def damage(self, strike: Strike, dice: Expression, label: str = "Damage") -> Amount:
        own = []
        if isinstance(strike.attacker, Hero) and not strike.missile:
            own.append(strike.attacker.modifier(Ability.STRENGTH))
        applied = modifiers(*own, *strike.to_damage, *situation.damage_modifiers(strike.facts, missile=strike.missile))
        return Amount(label, dice, applied, least=1, times=situation.damage_multiplier(strike.facts))

    def initiative(self, label: str) -> Amount:
        return Amount(label, self.initiative_die)

    def morale(self, score: int, extra: Collection[Modifier] = (), label: str = "Morale") -> Check:
        morale_target(score)  # Refuses a score that is off the table, in either system.
        settled = Settled(True, f"morale {FEARLESS} never breaks") if score == FEARLESS else None
        return self._nerve(label, score, modifiers(*extra), settled)

    def loyalty(self, score: int, employer_charisma: int) -> Check:
        """Always rolled: unlike morale 12, the best loyalty can still fail a disliked employer."""
        morale_target(score)  # Refuses a score that is off the table, in either system.
        charm = Modifier("employer's Charisma", ability_modifier(employer_charisma))
        return self._nerve("Loyalty", score, modifiers(charm), None)
