"""The player's screen."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaign.derived import creatures
from campaign.engine.table import Table
from campaign.models import Creature, Seat
from campaign.models.prepared import prepared
from campaign.screens import encounters, log, parties, talk
from campaign.screens.frame import Option
from campaign.screens.log import Page, Passage
from campaign.screens.picks import Choices
from campaign.screens.timers import Timer, timers
from rules import dungeon

TABS = (
    ("now", "Now", "compass"),
    ("sheet", "Sheet", "user"),
    ("party", "Party", "users"),
    ("map", "Map", "map"),
    ("log", "Log", "scroll-text"),
)
LATEST = 3


@dataclass(frozen=True)
class PlayerScreen:
    characters: tuple[Option, ...]
    scene: str
    calls: tuple[talk.Called, ...]
    remarks: tuple[talk.Said, ...]
    timers: tuple[Timer, ...]
    in_dungeon: bool
    rest_due: bool
    lights: tuple[Option, ...]
    fray: encounters.Fray | None
    roster: parties.Roster
    log: Page

    @property
    def latest(self) -> tuple[Passage, ...]:
        return tuple(passage for passage in self.log.passages if not passage.is_slight)[:LATEST]

    @property
    def is_wanted(self) -> bool:
        """Whether the table is waiting on this player."""
        return bool(self.calls or (self.fray and (self.fray.board or self.fray.may_cast)))


@prepared
def _run_by(seat: UUID) -> QuerySet[Creature]:
    found = Creature.objects.filter(character__seat=seat, party__isnull=False)
    return found.select_related("character__employment").order_by("-character__created_at")


def own_characters(seat: Seat) -> list[Creature]:
    """The likeliest to be in play come first."""
    return sorted(
        _run_by(seat.id),
        key=lambda each: (each.is_dead, not each.is_present, hasattr(each.character, "employment")),
    )


def player_screen(seat: Seat, table: Table, hero: Creature, own: list[Creature], *, attack: Choices) -> PlayerScreen:
    held = {item.kind for item in table.items_of(hero)}
    lights = {key: each for key, each in dungeon.LIGHTS.items() if {each.uses_up, each.needs or each.uses_up} <= held}
    return PlayerScreen(
        characters=tuple(Option(each.id, each.name) for each in own),
        scene=table.party.scene,
        calls=talk.calls(seat, table),
        remarks=talk.remarks(table),
        timers=timers(seat, table),
        in_dungeon=table.delve is not None,
        rest_due=creatures.time_exploring(table, hero) >= dungeon.REST_DUE_AFTER and not hero.is_dead,
        lights=() if hero.is_dead else tuple(Option(key, each.label) for key, each in lights.items()),
        fray=encounters.fray(seat, table, hero, attack),
        roster=parties.roster(seat, table),
        log=log.recent(seat, table.party.id),
    )
