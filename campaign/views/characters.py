"""A character's own page."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaign.actions.characters import PLAYERS_MAY_EDIT
from campaign.derived import creatures
from campaign.engine.table import Table
from campaign.forms.characters import EditCreatureForm
from campaign.models import Character, Creature, Seat
from campaign.screens import characters, parties
from campaign.screens.frame import Option
from campaign.views.access import seated, table_of
from campaign.views.drawing import chooser, draw, screen
from campaign.views.parts import Context, Visit, on_sheet, panel
from rules.equipment import EQUIPMENT
from rules.names import Ability


@screen
@seated
def sheet(request: HttpRequest, seat: Seat, creature_id: UUID) -> HttpResponse:
    readable = Character.objects.filter(campaign=seat.campaign) if seat.is_referee else seat.characters.all()
    party_id = readable.filter(creature=creature_id).values_list("creature__party", flat=True).first()
    if party_id is None:
        raise Http404
    table = table_of(seat, party_id)
    creature = table.creature(creature_id)
    context = on_sheet.context(Visit(request, seat, table, chooser(request), creature))
    if seat.is_referee:
        context["equipment"] = sorted(EQUIPMENT.values(), key=lambda gear: gear.name)
        context["players"] = [
            Option(each.id, each.name) for each in seat.campaign.seats.filter(removed=False, role=Seat.Role.PLAYER)
        ]
        context["player_id"] = creature.character.seat_id
    return draw(request, seat, table, "characters/page.html", context, creature)


@on_sheet
def _sheet(visit: Visit) -> Context:
    assert visit.hero is not None
    return {
        "sheet": characters.sheet(visit.seat, visit.table, visit.hero, visit.choices("sheet").picks),
        "edit_form": edit_form(visit.seat, visit.table, visit.hero),
    }


@panel("recruit", "characters/recruit_panel.html", players=True)
def _recruit(visit: Visit) -> Context:
    return {"recruiting": parties.recruiting(visit.seat)}


def edit_form(seat: Seat, table: Table, creature: Creature, *, brief: bool = False) -> EditCreatureForm:
    """Holds the figures that this seat may change. `brief` leaves out those of the sheet."""
    figures: dict[str, Any] = {
        "name": creature.name,
        "max_hp": creature.max_hp,
        "ac": creatures.armour_class(table, creature),
        "speed": creatures.speed(table, creature),
    }
    if creature.stat_block:
        figures["morale"] = creature.stat_block.morale
    elif not brief:
        figures |= {name: getattr(creature.character, name) for name in ("alignment", "level", "xp", *Ability)}
    allowed = {name: value for name, value in figures.items() if seat.is_referee or name in PLAYERS_MAY_EDIT}
    return EditCreatureForm(initial=allowed | {"creature": creature.id})
