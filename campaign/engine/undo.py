"""Takes an action back, or puts it back, by restoring the fields that it changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import IntegrityError, models, transaction

from campaign.engine import journal
from campaign.engine.act import Act
from campaign.models import Change, JournalEntry, Journalled, LogEntry, Party, Seat
from campaign.models.base import plain
from campaign.models.prepared import prepared
from campaign.models.recording import Fields

State = JournalEntry.State


class Blocked(Exception):
    """Something done since stands in the way."""

    def __init__(self, by: JournalEntry | None) -> None:
        super().__init__()
        self.by = by


@dataclass(frozen=True)
class Step:
    """One row's way from how it should stand now to how it is wanted. None means that the row does not exist."""

    model: type[Journalled]
    row: UUID
    now: Fields | None
    wanted: Fields | None

    @property
    def stored(self) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(pk=self.row)


def next_to_undo(party: Party) -> JournalEntry | None:
    return next(iter(_latest_of_party(party.id, State.DONE)), None)


def next_to_redo(party: Party) -> JournalEntry | None:
    """What was undone last, until something new is done."""
    undone = next(iter(_latest_of_party(party.id, State.UNDONE)), None)
    if undone and any(fresh.sequence > undone.sequence for fresh in _latest_not_redone(party.id)):
        return None
    return undone


def latest_by(seat: Seat) -> JournalEntry | None:
    return next(iter(_latest_of_seat(seat.id)), None)


def _latest(**conditions: Any) -> models.QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(**conditions).order_by("-sequence")[:1]


_latest_of_party = prepared(lambda party, state: _latest(party=party, state=state))
_latest_not_redone = prepared(lambda party: _latest(party=party, state=State.DONE, redone=False))
_latest_of_seat = prepared(lambda seat: _latest(seat=seat, state=State.DONE))


def reverse(act: Act, entry: JournalEntry) -> None:
    """Undoes a done entry, and redoes an undone one."""
    undoing = entry.state == State.DONE
    steps = [
        Step(apps.get_model(change.model), change.row, *(change.before, change.after)[:: -1 if undoing else 1])
        for change in entry.changes.order_by("id")
        if not (undoing and change.read_only)
    ]
    _check_later_actions(entry, steps)
    _check_rows(steps)
    try:
        with transaction.atomic():
            _restore(steps)
    except IntegrityError as error:
        raise Blocked(None) from error
    _check_references(steps)

    entry.state = State.UNDONE if undoing else State.DONE
    entry.sequence = journal.next_sequence(act.campaign)
    entry.redone = not undoing
    entry.save()
    LogEntry.objects.filter(act=entry.id).update(undone_by=act.seat if undoing else None)
    act.show([UUID(seat) for seat in entry.seen_by])


def last_to_touch(row: UUID, fields: Collection[str] = ()) -> JournalEntry | None:
    """The latest action, done or undone, to write any of these fields, or else anything in the row."""
    changes = Change.objects.filter(row=row, read_only=False).select_related("entry").order_by("-entry__sequence")
    for change in changes.iterator():
        if not fields or change.after is None or set(fields) & set(change.after):
            return change.entry
    return None


def _check_later_actions(entry: JournalEntry, steps: Sequence[Step]) -> None:
    """Equal values are not proof enough: 3 damage and then 3 healing leave hit points as they were."""
    writes = {step.row: step for step in steps if step.now != step.wanted}
    later = Change.objects.filter(row__in=writes, entry__state=State.DONE, entry__sequence__gt=entry.sequence)
    if entry.state == State.UNDONE:
        later = later.filter(entry__redone=False)  # A chain is redone from its start, so those came before it.
    for change in later.select_related("entry").order_by("-entry__sequence"):
        step = writes[change.row]
        whole_row = None in (step.now, step.wanted, change.before, change.after)
        if whole_row or set(step.now or ()) & set(change.after or ()):
            raise Blocked(change.entry)


def _check_rows(steps: Sequence[Step]) -> None:
    for step in steps:
        found = step.stored.values(*(step.now or ["id"])).first()
        stored = found and {name: plain(value) for name, value in found.items()}
        if step.now != stored:
            differing = [name for name in stored if stored[name] != step.now[name]] if stored and step.now else []
            raise Blocked(last_to_touch(step.row, differing))


def _restore(steps: Sequence[Step]) -> None:
    """Foreign keys are checked at commit, so the order does not matter."""
    for step in steps:
        if step.wanted is None:
            step.stored.delete()
            continue
        fields = {field.attname: field for field in step.model._meta.concrete_fields}
        values = {name: fields[name].to_python(value) for name, value in step.wanted.items()}
        if step.now is None:
            step.model._base_manager.bulk_create([step.model(**values)])
        else:
            step.stored.update(**values)


def _links(model: type[models.Model]) -> Iterator[models.ForeignKey[Any, Any]]:
    return (field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey))


def _game_models() -> Iterable[type[Journalled]]:
    return (model for model in apps.get_models() if issubclass(model, Journalled))


def _check_references(steps: Sequence[Step]) -> None:
    """No game row may be left pointing at one that is not there."""
    gone: dict[Any, list[UUID]] = defaultdict(list)
    for step in steps:
        if step.wanted is None:
            gone[step.model].append(step.row)
        for link in _links(step.model):
            target = (step.wanted or {}).get(link.attname)
            if target and not link.remote_field.model._base_manager.filter(pk=target).exists():
                raise Blocked(last_to_touch(target))
    for model in _game_models():
        for link in _links(model):
            rows = gone.get(link.related_model)
            if rows and (orphan := model._base_manager.filter(**{f"{link.attname}__in": rows}).first()):
                raise Blocked(last_to_touch(orphan.id))
