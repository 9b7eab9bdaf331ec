"""Stores what each action changed."""

from django.utils.text import Truncator

from campaign.engine.act import Act
from campaign.engine.registry import Action
from campaign.models import Campaign, Change, JournalEntry, Party
from campaign.models.prepared import prepared
from campaign.models.recording import Recording
from campaign.models.writing import insert

LABEL_LENGTH = 80

_latest = prepared(lambda campaign: JournalEntry.objects.filter(campaign=campaign).order_by("-sequence")[:1])


def next_sequence(campaign: Campaign) -> int:
    return next((latest.sequence for latest in _latest(campaign.id)), 0) + 1


def write(act: Act, action: Action, form_key: str, recorded: Recording, *, rolled: bool) -> None:
    story = [line.entry for line in act.lines if line.entry.kind != line.entry.Kind.RULING]
    story = story or [line.entry for line in act.lines]
    entry = JournalEntry(
        id=act.id,
        campaign=act.campaign,
        party=act.table.party,
        seat=act.seat,
        form_key=form_key,
        label=Truncator(story[0].text or story[0].secret).chars(LABEL_LENGTH) if story else action.name,
        state=JournalEntry.State.DONE if action.undoable else JournalEntry.State.FINAL,
        sequence=next_sequence(act.campaign),
        player_may_undo=not act.seat.is_referee and not rolled and not any(line.entry.reveals for line in act.lines),
        seen_by=sorted(map(str, act.seen_by)),
        seen_by_the_party=act.seen_by_the_party,
    )
    changes = [
        Change(entry=entry, model=model, row=row, before=change.before, after=change.after)
        for (model, row), change in recorded.net().items()
    ]
    party = Party._meta.label_lower
    moved = {change.row for change in changes if change.model == party and "clock" in (change.after or {})}
    changes += [
        Change(entry=entry, model=party, row=row, before={"clock": clock}, after={"clock": clock}, read_only=True)
        for row, clock in act.clocks_read.items()
        if row not in moved
    ]
    insert([entry])
    insert(changes)
