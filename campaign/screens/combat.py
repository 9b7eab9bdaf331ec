"""An encounter on the referee's table, and its one obvious next button."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaign.derived import attacks, creatures, fight
from campaign.engine.table import Table
from campaign.models import Creature, Encounter, Seat, Side
from campaign.screens import encounters, timers
from campaign.screens.attacks import Board, referee_board
from campaign.screens.picks import Choices
from rules import dungeon, load, monsters
from rules.monsters import StatLine
from rules.names import Reaction
from rules.rolls import Check
from rules.wording import listed

Step = Encounter.Step
ENCOUNTER_STEPS = (Step.SURPRISE, Step.DISTANCE, Step.INITIATIVE, Step.RESPONSE)


@dataclass(frozen=True)
class Button:
    action: str
    label: str
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class FoeRow:
    creature: Creature
    ac: int | None
    states: tuple[str, ...]


@dataclass(frozen=True)
class FoeSide:
    side: Side
    rows: list[FoeRow]
    stats: StatLine
    morale: Check
    morale_due: str
    reaction: str

    @property
    def routines(self) -> str:
        return " or ".join(map(monsters.describe, self.stats.routines)) or "no attack"

    @property
    def movement(self) -> str:
        return ", ".join(f"{mode}′".removeprefix("base ") for mode in self.stats.movement.split("; "))

    @property
    def traits(self) -> str:
        shown = (tag for tag in self.stats.tags if tag not in ("person", "leader-variant"))
        return "; ".join(tag.replace("-", " ").replace(":", ": ") for tag in shown).capitalize()


@dataclass(frozen=True)
class Meeting:
    encounter: Encounter
    hidden: bool
    steps: list[tuple[Encounter.Step, str]]
    sides: list[encounters.Standing]
    foes: list[FoeSide]
    acting: list[Side]
    seen_coming: bool
    chase: str
    declarations: tuple[encounters.Declaration, ...]
    secret_declarations: tuple[encounters.Declaration, ...]
    combatants: list[Creature]
    casters: list[tuple[Creature, str]]
    board: Board | None
    over: bool
    buttons: list[Button]


def meeting(seat: Seat, table: Table, choices: Choices) -> Meeting | None:
    encounter = table.encounter
    if encounter is None:
        return None
    steps = (Step.DECLARE, Step.INITIATIVE, *fight.SIDE_STEPS) if encounter.round else ENCOUNTER_STEPS
    place = steps.index(Step(encounter.step))
    everyone = [each for side in table.sides for each in fight.roster(table, side)]
    acting, over = fight.acting_sides(table), fight.is_over(table)
    return Meeting(
        encounter=encounter,
        hidden=table.known_encounter is None,
        steps=[(step, "done" if at < place else "now" if at == place else "") for at, step in enumerate(steps)],
        sides=[encounters.standing(table, side) for side in table.sides],
        foes=[_foe_side(seat, table, side) for side in table.sides if not side.is_party],
        acting=acting,
        seen_coming=table.delve is not None and not table.delve.lit and not creatures.is_dark(table),
        chase=_chase(table) if encounter.response == Encounter.Response.RUN else "",
        declarations=encounters.declarations(table, table.present),
        secret_declarations=encounters.declarations(table, table.foes),
        combatants=[each for each in everyone if not each.is_dead],
        casters=[
            (each, deed.spell if (deed := attacks.deed_of(table, each)) else "")
            for each in everyone
            if encounter.step == Step.SPELLS and creatures.side_of(table, each) in acting
            if not fight.why_not_cast(table, each)
        ],
        board=referee_board(seat, table, choices) if encounter.round and not over else None,
        over=over,
        buttons=_round_buttons(table, encounter) if encounter.round else _encounter_buttons(table, encounter),
    )


def _foe_side(seat: Seat, table: Table, side: Side) -> FoeSide:
    roster = fight.roster(table, side)
    assert roster[0].stat_block is not None
    return FoeSide(
        side=side,
        rows=[FoeRow(each, creatures.armour_class(table, each), timers.states(seat, table, each)) for each in roster],
        stats=roster[0].stat_block.line,
        morale=table.system.morale(fight.morale_score(table, side)),
        morale_due=listed(fight.morale_due(table, side)),
        reaction=Reaction(side.reaction).meaning if side.reaction else "",
    )


def _chase(table: Table) -> str:
    ours, theirs = (load.per_round(creatures.slowest(table, group)) for group in (table.present, table.foes))
    verdict = "The party is faster, and gets away." if ours > theirs else "They can keep up, if they choose to chase."
    return f"The party covers {ours}′ a round, and its foes {theirs}′. {verdict}"


def _encounter_buttons(table: Table, encounter: Encounter) -> list[Button]:
    """The last is the obvious one. Surprise has a form of its own."""
    responses = [Button("respond", each.label, {"response": each}) for each in reversed(Encounter.Response)]
    end = Button("end_encounter", "End the encounter")
    if encounter.step == Step.RESPONSE:
        return [*responses, end] if encounter.response == Encounter.Response.RUN else [end, *responses]
    hidden = table.known_encounter is None
    buttons = [Button("dismiss_encounter", "Dismiss"), Button("reveal", "Reveal")] if hidden else [end]
    if encounter.step == Step.SURPRISE:
        return [*buttons, Button("respond", "Straight to a fight", {"response": Encounter.Response.FIGHT})]
    return [*buttons, Button("roll_first_initiative", "Reveal and roll initiative" if hidden else "Roll initiative")]


def _round_buttons(table: Table, encounter: Encounter) -> list[Button]:
    """The last is the obvious one."""
    end = Button("end_encounter", "End the encounter")
    if fight.is_over(table):
        return [end]
    if encounter.step == Step.DECLARE:
        return [end, Button("next_step", "Roll initiative")]
    following, after_side = fight.next_go(table), fight.next_go(table, skipping_side=True)
    buttons = [end]
    if following != after_side:
        buttons.append(Button("next_step", _go_label(encounter, after_side), {"skipping_side": "on"}))
    buttons.append(Button("next_step", _go_label(encounter, following)))
    for side in fight.acting_sides(table) if encounter.step == Step.MORALE else ():
        if side.state == Side.State.BROKEN:
            return [end, Button("settle_side", "They flee", {"side": side.id, "state": Side.State.FLED})]
        if fight.morale_due(table, side):
            return [end, buttons[-1], Button("check_morale", "Check morale", {"side": side.id})]
    if encounter.step == Step.MOVEMENT and attacks.distance(table) > dungeon.MELEE_REACH:
        buttons.append(Button("close_in", "Close in"))
    return buttons


def _go_label(encounter: Encounter, go: fight.Go | None) -> str:
    if go is None:
        return "Next round"
    return f"Next: {go.step.value}" if go.initiative == encounter.acting_on else "Next side"
