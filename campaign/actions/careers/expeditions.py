"""Keeping count of what a party does, until it settles up."""

from campaign.engine.act import Act
from campaign.models import Party
from campaign.models.careers.expeditions import Recap, Tally


def tally(act: Act, label: str, xp: int) -> None:
    """Notes defeated foes. `label` goes into the players' recap, as in "6 Goblins"."""
    if xp:
        act.table.add(Tally(party=act.table.party, label=label[:200], xp=xp, at=act.read_clock()))


def note_visit(act: Act, place: str = "") -> None:
    """Notes where the party has been, by the name that its players know, or with no name only that it was out."""
    act.table.add(Tally(party=act.table.party, label=place, is_place=True, at=act.read_clock()))


def carry_over(act: Act, merged: Party) -> None:
    """A party that merges into this one brings what it has done, and its recaps."""
    for row in (*Tally.objects.filter(party=merged), *Recap.objects.filter(party=merged)):
        row.change(party=act.table.party)
