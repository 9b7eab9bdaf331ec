"""Parties, who is with them tonight, and their marching order."""

from campaign.actions import rest
from campaign.actions.encounters import hold_to_combatant_limit
from campaign.actions.wording import mid_sentence
from campaign.engine.act import Act, Kind
from campaign.engine.clock import advance
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Table, parties
from campaign.models import Creature, Delve, Party
from campaign.models.base import save_all
from rules import time

FORMATIONS = {1: "in single file", 2: "two abreast", 3: "three abreast"}


@action(Who.REFEREE)
def form_party(act: Act, *, name: str) -> None:
    """It starts where and when this party is, so that a party can split underground."""
    here = act.table.delve
    delve = act.table.add(Delve(level=here.level, started_at=here.started_at, lit=here.lit)) if here else None
    act.table.add(Party(name=name, clock=act.read_clock(), delve=delve))
    act.announce(Kind.PARTY, f"A new party is formed: {name}.", to=act.everyone)


@action(Who.PARTY)
def rename_party(act: Act, *, name: str) -> None:
    act.announce(Kind.PARTY, f"{act.table.party.name} will be known as {name}.")
    act.table.party.change(name=name)
    act.show(act.everyone)  # Anyone may be choosing a party for a new character.


@action(Who.PARTY)
def set_presence(act: Act, *, creature: str, present: bool) -> None:
    member = act.creature(creature)
    if member.party_id is None:
        raise Refusal(f"{member.name} is not in the party.")
    if member.is_present == present:
        raise Stale(f"{member.name} is already marked as {'here' if present else 'away'}.")
    if present:
        act.announce(Kind.PARTY, f"{member.name} is here.", about=[member])
        _catch_up(act, member)
    else:
        in_a_fight = act.table.known_encounter is not None and not act.seat.is_referee
        act.hold_to(not in_a_fight, "Only the referee can take someone out of an encounter.")
        member.change(own_clock=act.read_clock())
        act.announce(Kind.PARTY, f"{member.name} is away, and keeps their own time.", about=[member])


@action(Who.REFEREE)
def move_here(act: Act, *, creature: str) -> None:
    """Brings a character over from another party."""
    others = Creature.objects.filter(campaign=act.campaign, party__isnull=False).exclude(party=act.table.party)
    found = act.find(others.filter(id=creature), creature, "character")
    hold_to_combatant_limit(act, 1)
    old = Table(act.campaign, parties(act.campaign).filter(id=str(found.party_id)).get())
    line = f"{found.name} leaves {mid_sentence(old.party.name)} for {mid_sentence(act.table.party.name)}."
    act.announce(Kind.PARTY, line, about=[found], table=old)
    own_clock = act.read_clock(old.party) if found.is_present else found.own_clock
    found.change(party=act.table.party, position=end_of_line(act), own_clock=own_clock)
    act.table.forget_everyone()
    member = act.creature(creature)
    act.announce(Kind.PARTY, f"{member.name} joins from {mid_sentence(old.party.name)}.", about=[member])
    _catch_up(act, member)


@action(Who.PARTY)
def set_formation(act: Act, *, abreast: int) -> None:
    act.table.party.change(abreast=abreast)
    act.announce(Kind.PARTY, f"The party goes {FORMATIONS[abreast]}.")


@action(Who.PARTY)
def reorder(act: Act, *, creature: str, place: int) -> None:
    """Moves one member to a place among those present, counted from 1. The rest keep their order."""
    line = act.table.present
    mover = act.find(line, creature, "character")
    line.remove(mover)
    line.insert(place - 1, mover)
    for position, member in enumerate(line + [each for each in act.table.members if not each.is_present]):
        member.position = position
    save_all(act.table.members)
    living = ", ".join(member.name for member in line if not member.is_dead)
    act.announce(Kind.PARTY, f"Marching order: {living or 'nobody is left'}.", about=[mover])


def end_of_line(act: Act) -> int:
    return max((member.position + 1 for member in act.table.members), default=0)


def _catch_up(act: Act, member: Creature) -> None:
    """Brings someone from their own time to the party's."""
    own, now = act.table.time_of(member), act.read_clock()
    act.hold_to(own <= now, f"{member.name} is elsewhere until {time.stamp(own)}, and it is {time.stamp(now)} here.")
    if own > now:
        for effect in act.table.effects_on(member):
            if effect.ends_at is not None:
                effect.change(ends_at=effect.ends_at - (own - now))
    advance(act, now, resting=True, alone=member)
    member.change(own_clock=None)
    if own != now or member.exploring_since is None or not act.table.delve:
        rest.start_afresh(act, [member])
