"""A character's sheet."""

from dataclasses import dataclass
from fractions import Fraction
from uuid import UUID

from campaign.derived import attacks, creatures, things
from campaign.derived.checks import Picks, named_check
from campaign.engine.table import Table
from campaign.models import Creature, Seat
from campaign.screens import timers
from campaign.screens.picks import Picker, picker
from rules import load, skills, turning
from rules.classes import Hero
from rules.dice import parse_amount
from rules.equipment import UNARMOURED
from rules.lookups import ability_modifier, armour_target
from rules.names import Ability, CharacterClass, Save, Species, Turning, Undead
from rules.rolls import Check, Modifier, bonus

ARMOUR_CLASSES = tuple(range(UNARMOURED, -1, -1))


@dataclass(frozen=True)
class Rollable:
    roll: str
    label: str
    check: Check
    secret: bool = False


@dataclass(frozen=True)
class Score:
    roll: str
    name: str
    short: str
    score: int
    modifier: int
    check: Check


@dataclass(frozen=True)
class Weapon:
    roll: str
    label: str
    bonus: int
    damage: str
    ranges: str
    unarmoured: Check
    needs_by_ac: tuple[str, ...]


@dataclass(frozen=True)
class Thing:
    id: UUID
    name: str
    quantity: int
    in_use: bool


@dataclass(frozen=True)
class Sheet:
    id: UUID
    name: str
    calling: str
    level: int
    xp: int
    alignment: str
    hp: int
    max_hp: int
    dead: bool
    present: bool
    states: tuple[str, ...]
    ac: int
    to_hit_me: int
    ac_working: str
    speed: int
    speed_a_round: int
    miles_a_day: int
    weight: int
    scores: tuple[Score, ...]
    saves: tuple[Rollable, ...]
    weapons: tuple[Weapon, ...]
    skills: tuple[Rollable, ...]
    turning: tuple[tuple[str, Fraction], ...]
    traits: tuple[str, ...]
    languages: tuple[str, ...]
    spells: tuple[str, ...]
    places: tuple[str, ...]
    things: tuple[Thing, ...]
    picker: Picker
    armour_classes: tuple[int, ...] = ARMOUR_CLASSES


def sheet(seat: Seat, table: Table, creature: Creature, picks: Picks) -> Sheet:
    character, hero = creature.character, creature.character.hero
    ac, speed = creatures.armour_class(table, creature) or 0, creatures.speed(table, creature)

    def check(roll: str) -> Check:
        return named_check(table, creature, roll, picks)

    return Sheet(
        id=creature.id,
        name=creature.name,
        calling=hero.calling.label,
        level=character.level,
        xp=character.xp,
        alignment=character.alignment,
        hp=creature.hp,
        max_hp=creature.max_hp,
        dead=creature.is_dead,
        present=creature.is_present,
        states=timers.states(seat, table, creature),
        ac=ac,
        to_hit_me=armour_target(ac),
        ac_working=_armour_working(table, creature),
        speed=speed,
        speed_a_round=load.per_round(speed),
        miles_a_day=load.miles_a_day(speed),
        weight=load.weight(things.carried(table, creature), load.Encumbrance(table.campaign.encumbrance)),
        scores=tuple(
            Score(f"ability:{each}", each.label, each.short, score, ability_modifier(score), check(f"ability:{each}"))
            for each in Ability
            for score in [hero.scores[each]]
        ),
        saves=saves(table, creature, picks),
        weapons=tuple(_weapon(table, creature, arm, picks) for arm in attacks.arms(table, creature)),
        skills=tuple(
            Rollable(f"skill:{key}", skills.SKILLS[key].label, check(f"skill:{key}"), skills.SKILLS[key].secret)
            for key in skills.chances(hero)
        ),
        turning=_turning(table, hero),
        traits=_traits(hero),
        languages=tuple(character.languages),
        spells=tuple(character.spell_book),
        places=tuple(
            character.knowledge.exclude(place__kind="room")
            .order_by("place__name")
            .values_list("place__name", flat=True)
        ),
        things=tuple(Thing(item.id, item.known_as, item.quantity, item.in_use) for item in table.items_of(creature)),
        picker=picker(seat, table, picks),
    )


def saves(table: Table, creature: Creature, picks: Picks) -> tuple[Rollable, ...]:
    return tuple(
        Rollable(f"save:{each}", each.label, named_check(table, creature, f"save:{each}", picks)) for each in Save
    )


def _armour_working(table: Table, creature: Creature) -> str:
    """AC descends, so what helps is taken off."""
    taken_off = [str(Modifier(each.name, -each.value)) for each in creatures.armour_working(table, creature)]
    return ", ".join([f"{UNARMOURED} unarmoured", *taken_off])


def _weapon(table: Table, creature: Creature, arm: attacks.Arm, picks: Picks) -> Weapon:
    strike = attacks.strike(table, creature, arm, picks)
    checks = [table.system.attack(strike, ac) for ac in ARMOUR_CLASSES]
    return Weapon(
        roll=f"attack:{arm.key}",
        label=arm.label,
        bonus=bonus(checks[0].modifiers),
        damage=table.system.damage(strike, parse_amount(arm.blows[0].damage)).formula,
        ranges="/".join(map(str, arm.ranges)),
        unarmoured=checks[0],
        needs_by_ac=tuple(check.needs.removesuffix("+") if check.needs[0].isdigit() else "–" for check in checks),
    )


def _turning(table: Table, hero: Hero) -> tuple[tuple[str, Fraction], ...]:
    if not hero.is_a(CharacterClass.CLERIC):
        return ()
    chances = {kind.value: 1 - turning.chances(table.system, hero.level, kind)[Turning.FAILED] for kind in Undead}
    return tuple((kind, chance) for kind, chance in chances.items() if chance)


def _traits(hero: Hero) -> tuple[str, ...]:
    traits = {
        "Infravision to 60 feet": hero.infravision,
        "Fights as a fighter and casts as a magic-user": hero.is_a(Species.ELF),
        "Cannot be paralysed by ghouls": hero.is_a(Species.ELF),
        "+1 to hit with missiles": hero.is_a(Species.HALFLING),
        "AC 2 better against foes larger than a human": hero.is_a(Species.HALFLING),
        "Backstab: +4 to hit and double damage": hero.is_a(CharacterClass.THIEF),
        "Casts spells from level 2": hero.is_a(CharacterClass.CLERIC) and not hero.casts_spells,
    }
    return tuple(trait for trait, has in traits.items() if has)
