"""The ways to a new character."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from campaign.derived.characters.creation import Step
from campaign.engine.table import Table
from campaign.forms.characters.creation import TradeForm
from campaign.models import Seat
from campaign.models.characters.creation import Draft
from campaign.screens.characters import creation, drafts
from campaign.screens.frame import Option
from campaign.screens.player import own_characters
from campaign.views.access import as_uuid, seated, table_of
from campaign.views.drawing import chooser, draw, home_of, screen
from campaign.views.parts import Context, Visit, panel
from rules.names import Ability, Alignment


@screen
@seated
def step_by_step(request: HttpRequest, seat: Seat) -> HttpResponse:
    """An earlier step is opened as a panel is, so that sending its form comes back to the next one."""
    maker, campaign, choices = _maker(request, seat), seat.campaign, chooser(request)
    draft = Draft.objects.filter(seat=maker).first() or Draft(seat=maker)
    table = _table(request, seat)
    weighing = TradeForm(choices("trade").fields)
    points = weighing.points() if weighing.data and weighing.is_valid() else None
    revisit = request.GET.get("of", "") if request.GET.get("panel") == "step" else ""
    making = drafts.making(campaign, draft, revisit, points)
    context: Context = {
        "making": making,
        "onward": _onward(seat, table),
        "maker": Option("" if maker == seat else maker.id, maker.name),
        "recruiting": creation.recruiting(seat),
        "unfinished": drafts.unfinished(campaign) if seat.is_referee and maker == seat else (),
    }
    match Step[making.step.upper()]:
        case Step.CLASS:
            context["prospects"] = drafts.prospects(campaign, draft)
        case Step.TRADE:
            context["trading"] = drafts.trades(draft, points)
        case Step.HIT_POINTS:
            context["hit_dice"] = drafts.hit_dice(campaign, draft.hero)
        case Step.LANGUAGES:
            context["picking"] = drafts.languages(draft)
        case Step.SPELLS:
            context["book"] = drafts.spell_book(draft)
        case Step.SHOP:
            context["shop"] = drafts.first_shop(campaign, draft, choices("shop").fields)
    return draw(request, seat, table, "characters/new.html", context)


@screen
@seated
def from_paper(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = _table(request, seat)
    context = {
        "recruiting": creation.recruiting(seat),
        "onward": _onward(seat, table),
        "abilities": tuple(Ability),
        "alignments": tuple(Alignment),
    }
    return draw(request, seat, table, "characters/paper.html", context)


@panel("recruit", "characters/recruit_panel.html", players=True)
def _recruit(visit: Visit) -> Context:
    return {"recruiting": creation.recruiting(visit.seat)}


def _maker(request: HttpRequest, seat: Seat) -> Seat:
    """A referee can go through the steps for a player."""
    if not (seat.is_referee and "for" in request.GET):
        return seat
    if (maker := seat.campaign.seats.filter(removed=False, id__in=[as_uuid(request.GET["for"])]).first()) is None:
        raise Http404
    return maker


def _table(request: HttpRequest, seat: Seat) -> Table:
    """The party to be joined: the one asked for, or else the one that this player is with."""
    own = next((each.party_id for each in own_characters(seat)), None)
    return table_of(seat, request.GET.get("party") or own)


def _onward(seat: Seat, table: Table) -> str:
    """Where to go once the character is made. A player's screen opens on their newest."""
    return home_of(seat) + (f"?party={table.party.id}" if seat.is_referee else "")


urlpatterns = [path("new/", step_by_step), path("new/paper/", from_paper)]
