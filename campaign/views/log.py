from django.http import HttpRequest, HttpResponse

from campaign.models import LogEntry, Seat
from campaign.screens import log, parties, player
from campaign.views.access import as_uuid, seated, table_of
from campaign.views.drawing import draw, screen

MAX_SEARCH = 200


@screen
@seated
def full_log(request: HttpRequest, seat: Seat) -> HttpResponse:
    party, character, before = (str(as_uuid(request.GET.get(name)) or "") for name in ("party", "character", "before"))
    kind = request.GET.get("kind", "")
    wanted = log.Filter(
        party=party,
        character=character,
        kind=kind if kind in LogEntry.Kind.values else "",
        search=request.GET.get("q", "").replace("\0", "")[:MAX_SEARCH],
        before=before,
    )
    own = [] if seat.is_referee else [str(each.party_id) for each in player.own_characters(seat)]
    table = table_of(seat, party if seat.is_referee or party in own else next(iter(own), None))
    page = log.page(seat, wanted)
    query = request.GET.copy()
    query.pop("before", None)
    context = {
        "log": page,
        "wanted": wanted,
        "query": query.urlencode(),
        "parties": parties.party_options(seat),
        "characters": log.character_options(seat),
        "kinds": LogEntry.Kind.choices,
    }
    return draw(request, seat, table, "log/page.html", context)
