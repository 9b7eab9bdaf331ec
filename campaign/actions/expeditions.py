"""Keeping count of what a party does, until it settles up."""

from campaign.engine.act import Act
from campaign.models.careers import Tally


def tally(act: Act, label: str, xp: int) -> None:
    """Notes defeated foes. `label` goes into the players' recap, as in "6 Goblins"."""
    if xp:
        act.table.add(Tally(party=act.table.party, label=label[:200], xp=xp, at=act.table.now))


def note_visit(act: Act, place: str) -> None:
    """Notes where the party has been, by the name that its players know."""
    act.table.add(Tally(party=act.table.party, label=place, is_place=True, at=act.table.now))
