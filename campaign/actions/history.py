"""Undo and redo."""

from campaign.engine import undo as journal
from campaign.engine.act import Act
from campaign.engine.refusals import NotYours, Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.models import JournalEntry

State = JournalEntry.State


@action(Who.ANYONE, undoable=False)
def undo(act: Act, *, entry: str) -> None:
    found = _entry(act, entry, State.DONE, "That has been undone already.")
    if not act.seat.is_referee and not (found == journal.latest_by(act.seat) and found.player_may_undo):
        raise NotYours("You can take back only your own last action, and only if it rolled and revealed nothing.")
    _reverse(act, found, "undone")


@action(Who.REFEREE, undoable=False)
def redo(act: Act, *, entry: str) -> None:
    _reverse(act, _entry(act, entry, State.UNDONE, "That has been redone already."), "redone")


def _entry(act: Act, entry: str, state: str, otherwise: str) -> JournalEntry:
    entries = JournalEntry.objects.filter(campaign=act.campaign, id=entry)
    found = (entries if act.seat.is_referee else entries.filter(seat=act.seat)).first()
    if found is None:
        raise NotYours("That is not an action of yours.")
    if found.state == State.FINAL:
        raise Refusal("That was done before the last upgrade, and undo does not reach so far.")
    if found.state != state:
        raise Stale(otherwise)
    return found


def _reverse(act: Act, entry: JournalEntry, verb: str) -> None:
    try:
        journal.reverse(act, entry)
    except journal.Blocked as blocked:
        if not (blocked.by and act.seat.is_referee):
            raise Refusal(f"That cannot be {verb}, because something done since depends on it.") from blocked
        first = "Undo" if blocked.by.state == State.DONE else "Redo"
        raise Refusal(f"That cannot be {verb} because of “{blocked.by.label}” {first} that first.") from blocked
