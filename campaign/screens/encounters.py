"""An encounter as its players see it."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived import attacks, creatures, fight
from campaign.engine.table import Table
from campaign.models import Creature, Deed, Encounter, Seat, Side
from campaign.screens import timers
from campaign.screens.attacks import Board, player_board
from campaign.screens.picks import Choices

Step = Encounter.Step
_RESPONSES = {
    "": "Will you fight, run, talk or wait? Tell the referee.",
    "run": "The party is running.",
    "talk": "The two sides are talking.",
    "wait": "The party is waiting to see what they do.",
}


@dataclass(frozen=True)
class Standing:
    """A side, as anyone may see it."""

    name: str
    initiative: int | None
    acting: bool
    note: str


@dataclass(frozen=True)
class Foe:
    id: UUID
    name: str
    health: str
    states: tuple[str, ...]


@dataclass(frozen=True)
class Declaration:
    name: str
    plan: str


@dataclass(frozen=True)
class Fray:
    round: int
    step: str
    distance: int | None
    sides: tuple[Standing, ...]
    foes: tuple[Foe, ...]
    status: str
    declarations: tuple[Declaration, ...]
    may_declare: bool
    declared: str
    is_caster: bool
    spells: tuple[str, ...]
    may_cast: bool
    declared_spell: str
    board: Board | None


def fray(seat: Seat, table: Table, hero: Creature, choices: Choices) -> Fray | None:
    encounter = table.known_encounter
    if encounter is None:
        return None
    deed = attacks.deed_of(table, hero)
    fighting = encounter.round > 0
    board = player_board(seat, table, hero, choices) if fighting else None
    may_cast = table.is_partys_go and encounter.step == Step.SPELLS and not fight.why_not_cast(table, hero)
    declaring = encounter.step == Step.DECLARE and not fight.is_over(table)
    may_declare = declaring and not fight.why_not_act(table, hero, whatever_declared=True)
    return Fray(
        round=encounter.round,
        step=Step(encounter.step).label if table.is_partys_go or encounter.step == Step.DECLARE else "",
        distance=encounter.distance,
        sides=tuple(standing(table, side) for side in table.sides if side.revealed),
        foes=tuple(
            Foe(each.id, each.name, creatures.health(each), () if each.is_dead else timers.states(seat, table, each))
            for side in table.sides
            if side.revealed and not side.is_party and side.state != Side.State.FLED
            for each in fight.roster(table, side)
        ),
        status="" if board or may_cast or may_declare else _waiting_for(table, encounter, hero),
        declarations=declarations(table, table.present),
        may_declare=may_declare,
        declared=deed.intent if deed else "",
        is_caster=fight.casts_spells(hero),
        spells=tuple(hero.character.spell_book),
        may_cast=may_cast,
        declared_spell=deed.spell if deed else "",
        board=board,
    )


def standing(table: Table, side: Side) -> Standing:
    assert table.encounter is not None
    gone = side.state in (Side.State.FLED, Side.State.SURRENDERED)
    note = side.state if gone else "surprised" if side.surprised and table.encounter.round <= 1 else ""
    return Standing(side.name, side.initiative, side in fight.acting_sides(table), note)


def declarations(table: Table, among: list[Creature]) -> tuple[Declaration, ...]:
    deeds = ((each, attacks.deed_of(table, each)) for each in among)
    return tuple(Declaration(each.name, _plan(deed)) for each, deed in deeds if deed and deed.intent)


def _plan(deed: Deed) -> str:
    if deed.intent != Deed.Intent.SPELL:
        return Deed.Intent(deed.intent).label.lower()
    return f"cast {deed.spell or 'a spell'}" + (" (lost)" if deed.disrupted else "")


def _waiting_for(table: Table, encounter: Encounter, hero: Creature) -> str:
    if not encounter.round:
        if any(side.is_party and side.surprised for side in table.sides):
            return "The party is surprised, and cannot act yet."
        return _RESPONSES[encounter.response]
    if fight.is_over(table):
        return "The fight is over."
    if reason := fight.why_not_act(table, hero):
        return reason
    if not table.is_partys_go:
        return "The other side is acting."
    return "Say where you move." if encounter.step == Step.MOVEMENT else f"Nothing for {hero.name} in this step."
