"""The dialogs of the referee's table. The address says which is open, so each survives a reload."""

from collections.abc import Callable
from typing import Any

from django.forms.models import model_to_dict
from django.http import HttpRequest

from campaign.derived import creatures
from campaign.engine.table import Table
from campaign.forms.combat import AdjustSideForm, ImproviseForm, count_and_name
from campaign.forms.exploring import EditDungeonForm
from campaign.models import Seat
from campaign.screens import characters, parties, talk
from campaign.screens.picks import Choices
from campaign.views.characters import edit_form
from rules import monsters
from rules.conditions import CONDITIONS
from rules.names import Ability

Context = dict[str, Any]


def context(request: HttpRequest, seat: Seat, table: Table, choices: Callable[[str], Choices]) -> Context:
    name, subject = request.GET.get("panel", ""), request.GET.get("of", "")
    found: Context | None = None
    match name:
        case "keys" | "time":
            found = {}
        case "recruit":
            found = {"recruiting": parties.recruiting(seat)}
        case "call":
            found = {"calling": talk.calling(seat, table, choices("call"), subject), "abilities": list(Ability)}
        case "encounter" if not table.encounter:
            _, typed = count_and_name(choices("meet").fields.get("monsters", "").lstrip())
            found = {"bestiary": monsters.search("" if typed.isdigit() else typed), "improvise_form": ImproviseForm()}
        case "dungeon" if table.delve:
            level = table.delve.level
            initial = model_to_dict(level) | {"level": level.number, "lit": table.delve.lit}
            found = {"dungeon_form": EditDungeonForm(initial=initial)}
        case "sides" if table.encounter:
            found = {"side_forms": _side_forms(table)}
        case "creature":
            found = _creature(seat, table, subject)
    return {} if found is None else found | {"panel": f"table/panels/{name}.html"}


def _side_forms(table: Table) -> list[tuple[str, AdjustSideForm]]:
    forms = []
    for side in table.sides:
        initial: Context = {"side": side.id, "initiative": side.initiative, "surprised": side.surprised}
        initial |= {} if side.is_party else {"reaction": side.reaction}
        forms.append((side.name, AdjustSideForm(initial=initial, auto_id=f"side-{side.position}-%s")))
    return forms


def _creature(seat: Seat, table: Table, wanted: str) -> Context | None:
    creature = next((each for each in table.creatures if str(each.id) == wanted), None)
    if creature is None:
        return None
    return {
        "creature": creature,
        "known": creatures.is_known(table, creature),
        "effects": [parties.timer(seat, table, effect) for effect in table.effects_on(creature)],
        "conditions": [condition.label for condition in CONDITIONS.values()],
        "saves": characters.saves(table, creature, {}),
        "edit_form": edit_form(seat, table, creature, brief=True),
    }
