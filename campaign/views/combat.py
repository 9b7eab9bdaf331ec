"""An encounter's part of the referee's table, and its dialogs."""

from campaign.engine.table import Table
from campaign.forms.combat import AdjustSideForm, ImproviseForm, count_and_name
from campaign.screens import combat
from campaign.views.parts import Context, Visit, on_table, panel
from rules import monsters


@on_table
def _meeting(visit: Visit) -> Context:
    return {"meeting": combat.meeting(visit.seat, visit.table, visit.choices("attack"))}


@panel("encounter", "combat/start.html")
def _start(visit: Visit) -> Context | None:
    if visit.table.encounter:
        return None
    _, typed = count_and_name(visit.choices("meet").fields.get("monsters", "").lstrip())
    return {"bestiary": monsters.search("" if typed.isdigit() else typed), "improvise_form": ImproviseForm()}


@panel("sides", "combat/sides.html")
def _sides(visit: Visit) -> Context | None:
    return {"side_forms": _side_forms(visit.table)} if visit.table.encounter else None


def _side_forms(table: Table) -> list[tuple[str, AdjustSideForm]]:
    forms = []
    for side in table.sides:
        initial: Context = {"side": side.id, "initiative": side.initiative, "surprised": side.surprised}
        initial |= {} if side.is_party else {"reaction": side.reaction}
        forms.append((side.name, AdjustSideForm(initial=initial, auto_id=f"side-{side.position}-%s")))
    return forms
