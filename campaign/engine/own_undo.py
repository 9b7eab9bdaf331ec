"""Whether a player has an action to take back, in one query.

Only what they have seen counts against it. Were a secret action to take the offer away, that would tell of the secret.
"""

from typing import Any
from uuid import UUID

from django.db.models import BooleanField, Exists, Func, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, StrIndex
from django.db.models.lookups import GreaterThan

from campaign.models import Change, JournalEntry, Seat
from campaign.models.prepared import prepared

_DONE = JournalEntry.State.DONE


def on_offer(seat: Seat) -> tuple[UUID, str] | None:
    """Its id and label."""
    return next(iter(_unblocked(seat.id)), None)


class _ShareAKey(Func):
    """Of two JSON objects."""

    output_field = BooleanField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "EXISTS (SELECT 1 FROM json_each(%(expressions)s) two USING (key))"
        return self.as_sql(compiler, connection, template=template, arg_joiner=") one JOIN json_each(")

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "(%(expressions)s)))"
        return self.as_sql(compiler, connection, template=template, arg_joiner=" ?| ARRAY(SELECT jsonb_object_keys(")


@prepared
def _unblocked(seat: UUID) -> QuerySet[JournalEntry, tuple[UUID, str]]:
    """It is blocked as `undo` would find: by a later change to the same field, or where either made or took the row."""
    later = Change.objects.filter(
        GreaterThan(StrIndex(Cast("entry__seen_by", TextField()), Value(str(seat))), 0),
        row=OuterRef("row"),
        entry__state=_DONE,
        entry__sequence__gt=OuterRef("entry__sequence"),
    )
    whole_row = Q(before__isnull=True) | Q(after__isnull=True)
    clashing = later.filter(whole_row | Q(_ShareAKey("after", OuterRef("after"))))
    own = Change.objects.filter(entry=OuterRef("id"), read_only=False)
    blocked = own.filter((whole_row & Q(Exists(later))) | Q(Exists(clashing)))
    latest = JournalEntry.objects.filter(seat=seat, state=_DONE).order_by("-sequence").values("id")[:1]
    return JournalEntry.objects.filter(~Exists(blocked), id=latest, player_may_undo=True).values_list("id", "label")
