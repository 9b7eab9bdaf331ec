"""The page where parties are put in order."""

from django.http import HttpRequest, HttpResponse

from campaign.models import Seat
from campaign.screens import parties
from campaign.screens.characters import creation
from campaign.views.access import refereeing, table_of
from campaign.views.drawing import chooser, draw, screen
from campaign.views.parts import Visit, on_party_page


@screen
@refereeing
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = table_of(seat, request.GET.get("party"))
    context = {
        "roster": parties.roster(seat, table),
        "recruiting": creation.recruiting(seat),
        "parties": parties.party_options(seat),
        "elsewhere": parties.in_other_parties(table),
    }
    return draw(
        request,
        seat,
        table,
        "parties/page.html",
        context | on_party_page.context(Visit(request, seat, table, chooser(request))),
    )
