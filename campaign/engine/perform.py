"""The one door through which a game changes."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction

from campaign.engine import chronicle, journal, live
from campaign.engine.act import Act
from campaign.engine.dice import Cup, DiceWanted
from campaign.engine.refusals import NotYours, Refusal, Stale
from campaign.engine.registry import ACTIONS, Action, Who
from campaign.engine.table import Table, load
from campaign.models import Campaign, JournalEntry, PendingRoll, Seat
from campaign.models.prepared import prepared
from campaign.models.recording import recording
from rules.dice import Ask, Dice
from rules.errors import RuleError

_LAPSED = "The game has moved on, so that roll is no longer wanted."

_locked_campaign = prepared(lambda campaign: Campaign.objects.select_for_update().filter(id=campaign))
_seat = prepared(lambda seat: Seat.objects.filter(id=seat, removed=False))
_sent_before = prepared(lambda campaign, key: JournalEntry.objects.filter(campaign=campaign, form_key=key))
pending_rolls = prepared(lambda campaign: PendingRoll.objects.filter(seat__campaign=campaign).select_related("seat"))


@dataclass(frozen=True)
class Order:
    """A request for an action. Orders with the same `key` are one order, sent twice."""

    action: str
    party: str
    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    moment: str = ""
    overruling: bool = False

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps([self.action, self.party, self.values], sort_keys=True).encode()).hexdigest()


def perform(seat: Seat, order: Order, source: Dice | None = None) -> UUID | None:
    """Runs an order whole or not at all. Returns its act's id, or None while it waits for real dice."""
    with transaction.atomic():
        seat = _lock(seat)
        return _run(seat, order, source, by_hand=seat.real_dice)


def resume(seat: Seat, pending_id: UUID, stage: str, typed: Mapping[int, str], *, roll_the_rest: bool) -> UUID | None:
    """Goes on with a waiting order. `typed` holds faces by each wanted roll's place. Blanks are rolled for them."""
    with transaction.atomic():
        seat = _lock(seat)
        pending = PendingRoll.objects.filter(seat=seat, id=pending_id).first()
        if pending is None:
            if JournalEntry.objects.filter(seat=seat, id=pending_id).exists():
                return pending_id  # The last faces were sent twice.
            raise Stale(_LAPSED)
        if stage != str(len(pending.thrown)):
            return None  # These faces were sent twice, and more are wanted.
        order = Order(**pending.order)
        if has_lapsed(pending, seat, _table(seat, order)):  # As when the seat's role has changed.
            raise Stale(_LAPSED)
        cup = Cup(stored=pending.thrown)
        for place, (name, ask) in enumerate(wanted(pending)):
            try:
                faces = typed.get(place, "").strip()
                cup.thrown[name] = ask.read(faces) if faces else cup.source.throw([ask])[0]
            except RuleError as error:
                raise Refusal(str(error)) from error
        pending.thrown = cup.stored
        pending.save()
        return _run(seat, order, None, by_hand=not roll_the_rest)


def set_aside(seat: Seat, pending_id: UUID) -> None:
    with transaction.atomic():
        PendingRoll.objects.filter(seat=seat, id=pending_id).update(set_aside=True)
        live.raise_versions(seat.campaign_id, [seat.id], referees=False)


def wanted(pending: PendingRoll) -> list[tuple[str, Ask]]:
    return [(name, Ask(label, tuple(sides), hint)) for name, label, sides, hint in pending.wanted]


def has_lapsed(pending: PendingRoll, seat: Seat, table: Table) -> bool:
    """What anyone may do from outside a party, such as rolling up a character, does not wait on its step."""
    return ACTIONS[pending.order["action"]].who is not Who.ANYONE and pending.moment != table.moment_for(seat)


def _lock(seat: Seat) -> Seat:
    """Takes the campaign's lock, and then reads the seat afresh. SQLite has locked already, on BEGIN IMMEDIATE."""
    campaigns = _locked_campaign(seat.campaign_id)
    fresh = next((each for each in _seat(seat.id) if each.user_id == seat.user_id), None)
    if not campaigns or fresh is None:
        raise NotYours("You no longer have a seat in this campaign.")
    [fresh.campaign] = campaigns
    return fresh


def _table(seat: Seat, order: Order) -> Table:
    if (table := load(seat.campaign, order.party)) is None:
        raise Stale("That party is no longer here.")
    return table


def _run(seat: Seat, order: Order, source: Dice | None, *, by_hand: bool) -> UUID | None:
    if earlier := _sent_before(seat.campaign_id, order.key):
        return earlier[0].id
    action, table = ACTIONS[order.action], _table(seat, order)
    moment = table.moment_for(seat)
    _admit(action, seat, table, order)

    own = (each for each in pending_rolls(seat.campaign_id) if each.seat_id == seat.id)
    waiting = next((each for each in own if each.fingerprint == order.fingerprint), None)
    cup = Cup(source, waiting.thrown if waiting and not has_lapsed(waiting, seat, table) else None)
    act = Act(seat, table, cup, by_hand=by_hand, overruling=order.overruling)
    if waiting:
        act.id = waiting.id  # So that resume() can tell a roll that was made from one that lapsed.
    try:
        with transaction.atomic(), recording() as recorded:
            action.run(act, **order.values)
    except RuleError as error:
        raise Refusal(str(error)) from error
    except DiceWanted as stop:
        _keep_pending(act, order, moment, cup, stop.asks)
        return None

    chronicle.write(act.lines)
    journal.write(act, action, order.key, recorded, rolled=cup.was_used)
    if waiting:
        waiting.delete()
    live.raise_versions(seat.campaign_id, {seat.id, *act.seen_by, *_lapse_pending(seat.campaign)})
    return act.id


def _admit(action: Action, seat: Seat, table: Table, order: Order) -> None:
    if not seat.is_referee:
        if action.who is Who.REFEREE:
            raise NotYours("Only a referee can do that.")
        if action.who is Who.PARTY and seat.id not in table.players:
            raise NotYours("You have no character in that party.")
    if action.stepwise and order.moment != table.moment_for(seat):
        raise Stale("The game has moved on since that page was drawn, so nothing was done. This is how it stands now.")
    if (mode := table.mode_for(seat)) not in action.modes:
        raise Stale(f"That belongs in {' or '.join(action.modes)}, and this is {mode}.")


def _keep_pending(act: Act, order: Order, moment: str, cup: Cup, asks: dict[str, Ask]) -> None:
    seat = act.seat
    state = {
        "party_id": order.party,
        "order": asdict(order),
        "occasion": act.occasion,
        "moment": moment,
        "thrown": cup.stored,
        "wanted": [[name, ask.label, ask.sides, ask.hint] for name, ask in asks.items()],
        "set_aside": False,
    }
    PendingRoll.objects.update_or_create(seat=seat, fingerprint=order.fingerprint, defaults=state)
    live.raise_versions(seat.campaign_id, [seat.id], referees=False)


def _lapse_pending(campaign: Campaign) -> set[UUID]:
    """Clears rolls whose step has passed, for good, and returns the seats that had them on screen."""
    waiting = pending_rolls(campaign.id)
    tables = {party: load(campaign, party) for party in {pending.party_id for pending in waiting}}
    told = set()
    for pending in waiting:
        table = tables[pending.party_id]
        if table is None or has_lapsed(pending, pending.seat, table):
            pending.delete()
            if not pending.set_aside:
                told.add(pending.seat_id)
    return told
