"""Settled expeditions, to read and to copy."""

import re
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaign.engine.table import Table
from campaign.models import Seat
from campaign.models.careers import Recap
from campaign.screens.frame import Option
from rules import time

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+]|(?<=^\d)[.)]")


@dataclass(frozen=True)
class Told:
    id: UUID
    title: str
    party: str
    when: str
    story: str
    sections: tuple[tuple[str, tuple[str, ...]], ...]

    @property
    def markdown(self) -> str:
        """Names stay plain text. The story is left as the referee wrote it."""
        blocks = [f"# {_plain(self.title)}", f"*{_plain(self.party)}. {self.when}.*", self.story]
        for heading, lines in self.sections:
            blocks += [f"## {heading}", "\n".join(f"- {_plain(line)}" for line in lines)]
        return "\n\n".join(filter(None, blocks)) + "\n"


def readable(seat: Seat) -> QuerySet[Recap]:
    """A player reads those of the parties that their characters are in."""
    recaps = Recap.objects.filter(campaign=seat.campaign)
    return recaps if seat.is_referee else recaps.filter(party__in=seat.characters.values("creature__party"))


def told(recap: Recap) -> Told:
    when = " to ".join(
        dict.fromkeys(recap.campaign.calendar.stamp(moment) for moment in (recap.began_at, recap.ended_at))
    )
    sections = tuple((heading, tuple(lines)) for heading, lines in recap.sections)
    return Told(recap.id, recap.title, recap.party.name, when, recap.story, sections)


def index(seat: Seat) -> tuple[Option, ...]:
    found = readable(seat).values_list("id", "ended_at", "title")
    return tuple(Option(key, f"Day {time.day(ended_at)}: {title}") for key, ended_at, title in found)


def fresh(table: Table) -> Option | None:
    """The expedition that the party has only just come back from."""
    if table.delve:
        return None
    latest = (
        Recap.objects.filter(party=table.party, ended_at__gt=table.now - time.DAY).values_list("id", "title").first()
    )
    return Option(*latest) if latest else None


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
