"""Towns, dungeons, lairs, strongholds and landmarks on the map."""

from collections.abc import Iterable

from campaign.actions.changes import Changes
from campaign.actions.wilderness import fog
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.models import Place
from campaign.models.wilderness import Site
from rules.wilderness.generate import Spot
from rules.wording import listed

_CHANGED = {"at": "hex", "hidden": "hiding", "secret_notes": "private notes", "notes": "public notes"}


@action(Who.REFEREE)
def add_site(act: Act, *, at: list[int], name: str, kind: str, hidden: bool, notes: str, secret_notes: str) -> None:
    [where] = fog.on_the_map(act, [at])
    with fog.showing_the_map(act):
        pin(act, [Spot(where, name, kind, hidden, notes, secret_notes)])
    act.log(Kind.RULING, f"On the map, {name}: a {'hidden ' if hidden else ''}{kind} in hex {where}.")


@action(Who.REFEREE)
def edit_site(act: Act, *, site: str, changes: Changes) -> None:
    found = _site(act, site)
    if not changes:
        raise Refusal("Nothing was changed.")
    act.log(
        Kind.RULING, f"The referee changes {found.place.name}: {listed([_CHANGED.get(key, key) for key in changes])}."
    )
    with fog.showing_the_map(act):
        if "at" in changes:
            [(found.col, found.row)] = fog.on_the_map(act, [changes["at"]])
        found.place.change(**{key: changes[key] for key in ("name", "kind") if key in changes})
        found.change(**{key: changes[key] for key in ("hidden", "notes", "secret_notes") if key in changes})


@action(Who.REFEREE)
def remove_site(act: Act, *, site: str) -> None:
    """The place itself stays, with any levels and treasure, and can be put on the map again by its name."""
    found = _site(act, site)
    with fog.showing_the_map(act):
        act.table.remove(found)
    act.log(Kind.RULING, f"{found.place.name} is taken off the map.")


@action(Who.REFEREE)
def tell_of_site(act: Act, *, site: str) -> None:
    found, everyone = _site(act, site), fog.map_keepers(act)
    if not fog.tell(act, everyone, [found]):
        raise Stale(f"The party knows of {found.place.name} already.")
    fog.chart(act, everyone, [found.at])
    act.announce(Kind.EXPLORING, f"The party learns of {found.place.name}, in hex {found.at}.", reveals=True)


def pin(act: Act, spots: Iterable[Spot]) -> None:
    """A place of the same kind and name that is not on the map, such as a dungeon already entered, is the one meant."""
    spots = list(spots)
    pinned = {site.place_id for site in act.table.rows(Site)}
    candidates = Place.objects.filter(campaign=act.campaign, kind__in={spot.kind for spot in spots})
    loose = {(place.kind, place.name.casefold()): place for place in candidates if place.id not in pinned}
    places = [loose.pop((spot.kind, spot.name.casefold()), Place(name=spot.name, kind=spot.kind)) for spot in spots]
    act.table.add_all([place for place in places if place.campaign_id is None])
    act.table.add_all([_pinned(place, spot) for place, spot in zip(places, spots, strict=True)])


def _pinned(place: Place, spot: Spot) -> Site:
    col, row = spot.at
    return Site(place=place, col=col, row=row, hidden=spot.hidden, notes=spot.notes, secret_notes=spot.secret_notes)


def _site(act: Act, site: str) -> Site:
    return act.find(act.table.rows(Site), site, "site")
