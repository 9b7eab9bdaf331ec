"""The downtime actions that are on offer."""

from dataclasses import dataclass

from campaign.derived.downtime import pursuits
from campaign.derived.downtime.pursuits import Pursuit
from campaign.engine.table import Table
from campaign.models import Creature
from rules.downtime import Figures


@dataclass(frozen=True)
class Offer:
    """A kind of downtime action, as someone choosing one sees it."""

    key: str
    name: str
    icon: str
    about: str
    figures: Figures
    per: str
    gain_is: str
    is_house: bool
    is_edited: bool
    is_own: bool
    is_open: bool

    @property
    def terms(self) -> str:
        return self.figures.text(self.per)


def offer(table: Table, pursuit: Pursuit, creature: Creature | None = None) -> Offer:
    edited = pursuits.house_action(table, pursuit.key)
    return Offer(
        key=pursuit.key,
        name=pursuit.name,
        icon=pursuit.icon,
        about=pursuit.about,
        figures=pursuits.figures(table, pursuit),
        per=pursuit.per,
        gain_is=pursuit.gain_is,
        is_house=pursuit.is_house or edited is not None,
        is_edited=edited is not None,
        is_own=bool(edited and edited.name),
        is_open=creature is None or pursuit.is_open_to(table, creature),
    )


def offers(table: Table, creature: Creature | None = None) -> tuple[Offer, ...]:
    return tuple(offer(table, each, creature) for each in pursuits.catalogue(table).values())
