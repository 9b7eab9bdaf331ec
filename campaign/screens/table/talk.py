"""What is waiting between the referee and the players."""

from dataclasses import dataclass
from uuid import UUID

from campaign.derived.checks import named_check, skill_of
from campaign.engine.table import Table
from campaign.models import Remark, Seat
from campaign.screens.frame import Option
from campaign.screens.parties import runs
from campaign.screens.table.picks import Choices, Picker, picker
from rules.characters.skills import SKILLS
from rules.errors import RuleError
from rules.names import Ability, Save
from rules.rolls import Check


@dataclass(frozen=True)
class Said:
    id: UUID
    creature_id: UUID
    name: str
    is_question: bool
    text: str


@dataclass(frozen=True)
class Called:
    id: UUID
    name: str
    reason: str
    check: Check
    secret: bool


@dataclass(frozen=True)
class Callee:
    id: UUID
    name: str
    check: Check | None


@dataclass(frozen=True)
class Calling:
    """The referee's form for calling a roll, with everyone's odds on the roll that is chosen."""

    roll: str
    groups: tuple[tuple[str, tuple[Option, ...]], ...]
    callees: tuple[Callee, ...]
    picker: Picker
    prompted_by: Said | None


ROLL_GROUPS = (
    ("Ability checks", tuple(Option(f"ability:{each}", each.label) for each in Ability)),
    ("Saves", tuple(Option(f"save:{each}", f"Save: {each.label.lower()}") for each in Save)),
    ("Skills", tuple(Option(f"skill:{key}", each.label) for key, each in SKILLS.items())),
    ("Anything else", (Option("chance", "A chance that you set"),)),
)


def remarks(table: Table) -> tuple[Said, ...]:
    return tuple(
        Said(
            each.id,
            each.creature_id,
            table.creature(each.creature_id).name,
            each.kind == Remark.Kind.QUESTION,
            each.text,
        )
        for each in table.remarks
    )


def calls(seat: Seat, table: Table) -> tuple[Called, ...]:
    """Those that this seat can answer."""
    found = []
    for call in table.calls:
        roller, skill = table.creature(call.creature_id), skill_of(call.roll)
        if runs(seat, table, roller) and (check := _check(table, roller.id, call.roll, Choices(call.picks))):
            found.append(Called(call.id, roller.name, call.reason, check, bool(skill and skill.secret)))
    return tuple(found)


def calling(seat: Seat, table: Table, choices: Choices, remark: str) -> Calling:
    roll = choices.fields.get("roll", "ability:strength")
    named = f"chance:{choices.fields.get('chance', '')}" if roll == "chance" else roll
    living = table.adventurers
    return Calling(
        roll=roll,
        groups=ROLL_GROUPS,
        callees=tuple(Callee(each.id, each.name, _check(table, each.id, named, choices)) for each in living),
        picker=picker(seat, table, choices.picks),
        prompted_by=next((said for said in remarks(table) if str(said.id) == remark), None),
    )


def _check(table: Table, creature: UUID, roll: str, choices: Choices) -> Check | None:
    try:
        return named_check(table, table.creature(creature), roll, choices.picks)
    except RuleError:
        return None
