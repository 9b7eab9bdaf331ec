"""Parties keep their own clocks, so one can come to a place that another has already changed at a later date."""

from campaign.engine.act import Act, Kind
from campaign.models import Party, Place
from campaign.models.calendar import Footprint


def arrive(act: Act, place: Place) -> None:
    """Towns are left out, since everyone passes through them all the time."""
    if place.kind == Place.Kind.TOWN:
        return
    others = Footprint.objects.filter(place=place).exclude(party=act.table.party)
    inside = Party.objects.filter(delve__level__place=place).exclude(id=act.table.party.id)
    latest = dict(others.values_list("party__name", "at")) | dict(inside.values_list("name", "clock"))
    for name, moment in sorted(latest.items()):
        if moment > act.table.now:
            when = act.campaign.calendar.stamp(moment)
            warning = (
                f"Take care: {name} came to {place.name} as late as {when}, which is still to come for this party."
            )
            act.log(Kind.RULING, f"{warning} What they changed there has not happened yet.")
    leave(act, place)


def leave(act: Act, place: Place) -> None:
    if known := Footprint.objects.filter(place=place, party=act.table.party).first():
        known.change(at=act.read_clock())
    else:
        act.table.add(Footprint(place=place, party=act.table.party, at=act.read_clock()))
