"""How a subject adds to the shared screens: a part of one, or a dialog over any."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar
from uuid import UUID

from django.http import HttpRequest

from campaign.engine.table import Table
from campaign.models import Creature, Seat
from campaign.screens.table.picks import Choices

Context = dict[str, Any]


class Identified(Protocol):
    @property
    def id(self) -> UUID: ...


Row = TypeVar("Row", bound=Identified)


@dataclass(frozen=True)
class Visit:
    """`hero` is whose sheet is shown, or whom a player is playing. `choices` reads an unsent form by its name."""

    request: HttpRequest
    seat: Seat
    table: Table
    choices: Callable[[str], Choices]
    hero: Creature | None = None

    @property
    def tab(self) -> str:
        return self.request.GET.get("tab", "")

    @property
    def of(self) -> str:
        """What the open panel is about."""
        return self.request.GET.get("of", "")

    def subject_among(self, rows: Iterable[Row]) -> Row | None:
        """The one that the open panel is about."""
        return next((each for each in rows if str(each.id) == self.of), None)


Part = Callable[[Visit], Context]
Opener = Callable[[Visit], Context | None]


class Parts:
    """As a decorator, it registers a function that adds to one screen's context."""

    def __init__(self) -> None:
        self._parts: list[Part] = []

    def __call__(self, part: Part) -> Part:
        self._parts.append(part)
        return part

    def context(self, visit: Visit) -> Context:
        return {name: value for part in self._parts for name, value in part(visit).items()}


on_table, on_player_screen, on_sheet, on_party_page = Parts(), Parts(), Parts(), Parts()


@dataclass(frozen=True)
class Panel:
    template: str
    for_players: bool
    opener: Opener


PANELS: dict[str, Panel] = {}


def panel(name: str, template: str, *, players: bool = False) -> Callable[[Opener], Opener]:
    """Registers a dialog. The address says which is open, so it survives a reload. Returning None keeps it shut."""

    def register(opener: Opener) -> Opener:
        if name in PANELS:
            raise ValueError(f"There are two panels called {name}.")
        PANELS[name] = Panel(template, players, opener)
        return opener

    return register


def open_panel(visit: Visit) -> Context:
    wanted = PANELS.get(visit.request.GET.get("panel", ""))
    if wanted is None or not (wanted.for_players or visit.seat.is_referee):
        return {}
    context = wanted.opener(visit)
    return {} if context is None else context | {"panel": wanted.template}
