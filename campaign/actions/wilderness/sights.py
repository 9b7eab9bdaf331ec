"""What a party sees where it stands, and how that may show it the way."""

from campaign.actions.calendar import footprints
from campaign.actions.wilderness import fog
from campaign.derived.wilderness import charts, land
from campaign.engine.act import Act
from campaign.models.wilderness import Journey, Site
from rules import time
from rules.wilderness.checks import side_name
from rules.wilderness.hexes import Hex
from rules.wilderness.weather import Weather
from rules.wording import listed


def in_view(act: Act, journey: Journey) -> list[Hex]:
    """From open ground, by day and in dry weather, the next hexes can be made out."""
    clear = time.is_daylight(act.table.now) and Weather(journey.weather).is_dry
    open_ground = not land.terrain(act.table, journey).close
    return journey.believed.neighbours if journey.believed and clear and open_ground else []


def look_around(act: Act, journey: Journey) -> None:
    if journey.believed:
        # The hex where it strayed is the one that a lost party still has right.
        trodden = [] if journey.veer else [journey.believed]
        fog.see(act, journey, trodden, in_view(act, journey))


def notice_sites(act: Act, journey: Journey) -> str:
    """A sentence on the plain sites here that are news to the party, if any are."""
    plain = [site for site in land.sites_at(act.table, journey.at) if not site.hidden]
    for site in plain:
        footprints.arrive(act, site.place)
    return discovery("It comes upon", fog.tell(act, fog.witnesses(act), plain))


def leave_sites(act: Act, journey: Journey) -> None:
    """For before the party is moved out of its hex."""
    for site in sites_known_here(act, journey):
        footprints.leave(act, site.place)


def discovery(lead: str, sites: list[Site]) -> str:
    return f"{lead} {listed([f'{site.place.name} (a {site.place.kind})' for site in sites])}." if sites else ""


def sites_known_here(act: Act, journey: Journey) -> list[Site]:
    here = land.sites_at(act.table, journey.at)
    known = charts.known_places(act.table) if here else ()
    return [site for site in here if site.place_id in known]


def is_familiar(act: Act, journey: Journey) -> bool:
    """Whether a lost party has just reached a road, river or site that it knew before it strayed."""
    truth, here = land.grid(act.table), journey.at
    if truth is None or here is None or here in charts.misplaced(journey):
        return False
    has_a_way = truth.read("roads", here) or truth.read("rivers", here)
    charted = has_a_way and truth.frame.read(charts.known(act.table, truth.frame), here)
    return bool(charted or sites_known_here(act, journey))


def recover(act: Act, journey: Journey) -> str:
    believed, side = journey.believed, side_name(journey.veer)
    fog.put_right(act, journey)
    journey.change(heading="", halt="The party has found its bearings.")
    elsewhere = f" It is in hex {journey.believed}, not {believed}." if believed != journey.believed else ""
    return f"The party finds that it has been straying to the {side}.{elsewhere}"
