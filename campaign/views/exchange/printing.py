"""Sheets for the printer: the party's roster, its characters, and the referee's screen."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from campaign.engine.snapshot import snapshot
from campaign.models import Seat
from campaign.models.random_tables import RandomTable
from campaign.screens.exchange import printing
from campaign.views.access import refereeing, table_of
from campaign.views.drawing import home_of
from campaign.views.teaching import reference
from rules.web.reference.parts import Section

SHEETS = {"party": "The party", "characters": "Character sheets", "screen": "The referee's screen"}
# What is looked up in play. The rest of the reference explains, or is on each character's sheet.
_TABLES_ONLY = (
    *("encounter-turn", "combat-sequence", "surprise", "reactions", "morale"),
    *("attacks", "attack-modifiers", "damage", "saving-throws", "turning", "skill-checks", "circumstances", "movement"),
)
# Their figures are in their prose.
_IN_FULL = (
    *("dungeon-turn", "underworld", "party-jobs", "light-and-rest"),
    *("wilderness-turn", "travel", "weather", "getting-lost", "supplies"),
)


@never_cache
@refereeing
def sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    wanted = request.GET.get("sheet", "")
    with snapshot():
        table = table_of(seat, request.GET.get("party"))
        context: dict[str, object] = {"campaign": seat.campaign.name, "base": home_of(seat), "party": table.party}
        context |= {"sheets": SHEETS, "shown": wanted if wanted in SHEETS else "party"}
        context["date"] = seat.campaign.calendar.stamp(table.now)
        if wanted == "screen":
            context["sections"] = _referees_screen(seat)
            context["charts"] = [each.chart for each in RandomTable.objects.filter(campaign=seat.campaign)]
        else:
            context["members"] = printing.members(seat, table)
        return render(request, "exchange/print.html", context)


def _referees_screen(seat: Seat) -> list[Section]:
    sections = reference(seat)
    brief = (replace(sections[anchor], paragraphs=()) for anchor in _TABLES_ONLY)
    return [*(each for each in brief if each.steps or each.tables), *(sections[anchor] for anchor in _IN_FULL)]


urlpatterns = [path("print/", sheets, name="print")]
