"""Undo and redo."""

from uuid import UUID

from campaign.actions.showing import foes_as_players_see
from campaign.engine import undo as journal
from campaign.engine.act import Act
from campaign.engine.refusals import NotYours, Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Table, load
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
    before = load(act.campaign, entry.party_id)
    looked, overdue = foes_as_players_see(before), _overdue(before)
    try:
        journal.reverse(act, entry)
        table = load(act.campaign, entry.party_id)
        if _overdue(table) - overdue:
            mover = journal.last_to_touch(entry.party_id, ["clock"])
            raise journal.Blocked(None if mover == entry else mover)
    except journal.Blocked as blocked:
        if not (blocked.by and act.seat.is_referee):
            raise Refusal(f"That cannot be {verb}, because something done since depends on it.") from blocked
        first = "Undo" if blocked.by.state == State.DONE else "Redo"
        raise Refusal(f"That cannot be {verb} because of “{blocked.by.label}” {first} that first.") from blocked
    # Someone may have joined the party since, and what was secret then may be in plain sight now.
    if table and ((entry.seen_by_the_party and entry.changes.exists()) or foes_as_players_see(table) != looked):
        act.show(table.players)


def _overdue(table: Table | None) -> set[UUID]:
    """Effects that are running past their end, as a torch would be if dousing it were undone hours later."""
    if table is None:
        return set()
    bearers = {each.id: each for each in table.creatures}
    return {
        effect.id
        for effect in table.effects
        if effect.ends_at is not None
        and effect.ends_at <= table.time_of(bearers[effect.creature_id] if effect.creature_id else None)
    }
