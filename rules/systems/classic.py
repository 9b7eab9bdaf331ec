"""Classic dice: B/X's own mix of rolling over and rolling under."""

from collections.abc import Collection
from dataclasses import replace

from rules import lookups
from rules.bestiary.monsters import StatLine
from rules.characters.classes import Hero
from rules.circumstances import ORDINARY, Circumstances
from rules.combat.situation import Fact
from rules.dice import Chance
from rules.names import Ability, Save, Turning, Undead
from rules.rolls import D6, D20, TWO_D6, Amount, Check, Modifier, Settled, modifiers
from rules.systems.base import ALERT, HOLDS, DiceSystem, SystemName
from rules.tables import classic, house

HARDSHIP = -1


class Classic(DiceSystem):
    name = SystemName.CLASSIC
    initiative_die = D6
    uses_factors = False

    def ability_check(self, ability: Ability, score: int, circumstances: Circumstances = ORDINARY) -> Check:
        applied = modifiers(*self.circumstance_modifiers(circumstances))
        counted_as = max(house.ABILITY_MODIFIER.lowest, min(score, house.ABILITY_MODIFIER.highest))
        return Check(f"{ability.label} check", D20, counted_as, applied, under=True)

    def skill_check(self, label: str, chance: Chance, circumstances: Circumstances = ORDINARY) -> Check:
        return replace(Check.of_chance(label, chance), modifiers=modifiers(*self.circumstance_modifiers(circumstances)))

    def surprise(self, label: str, in_six: int = house.ORDINARY_SURPRISE) -> Check:
        house.SURPRISED_UP_TO.at(in_six)  # Refuses the same chances as the other system.
        return Check(label, D6, in_six + 1, outcomes=ALERT)

    def reaction(self, charisma: int | None = None, extra: Collection[Modifier] = ()) -> Amount:
        charm = Modifier("Charisma", 0 if charisma is None else classic.REACTION_MODIFIER.nearest(charisma))
        return Amount("Reaction", TWO_D6, modifiers(charm, *extra), reading=classic.REACTION.nearest)

    def turning(self, cleric_level: int) -> Amount:
        return Amount("Turn undead", TWO_D6)

    def turning_outcome(self, cleric_level: int, thrown: int, undead: Undead) -> Turning:
        cell = classic.TURNING.capped(cleric_level).split()[list(Undead).index(undead)]
        if cell == "D":
            return Turning.DESTROYED
        return Turning.TURNED if cell == "T" or (cell != "-" and thrown >= int(cell)) else Turning.FAILED

    def turning_hit_dice(self) -> Amount:
        return Amount("Hit Dice affected", TWO_D6, reading=lambda total: f"{total} HD")

    def hit_dice_turned(self, total: int) -> int:
        return total

    def circumstance_modifiers(
        self, circumstances: Circumstances, attack: Collection[Fact] | None = None
    ) -> list[Modifier]:
        darkness = classic.DARKNESS_TO_HIT if circumstances.dark and attack is not None else 0
        hardships = (Modifier(name, HARDSHIP) for name in circumstances.hardships)
        return [
            Modifier("darkness", darkness),
            *hardships,
            *circumstances.extra,
            Modifier("circumstances", circumstances.plain),
        ]

    def _save_base(self, hero: Hero, save: Save) -> tuple[int, Modifier]:
        species = hero.calling.species
        # A species' own row has its bonus built in.
        bonus = 0 if hero.calling.row is species else lookups.species_save_bonus(species, save)
        return classic.MATRIX[hero.calling.row].capped(hero.level)[1][save.column], Modifier(species.value, bonus)

    def _attack_base(self, attacker: Hero | StatLine) -> tuple[int, Modifier]:
        if isinstance(attacker, StatLine):
            return attacker.thac0, Modifier("Hit Dice", 0)
        return classic.MATRIX[attacker.calling.row].capped(attacker.level)[0], Modifier("level", 0)

    def _nerve(self, label: str, score: int, applied: tuple[Modifier, ...], settled: Settled | None) -> Check:
        return Check(label, TWO_D6, score, applied, under=True, settled=settled, outcomes=HOLDS)
