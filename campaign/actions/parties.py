"""Parties, who is with them tonight, and their marching order."""

from collections.abc import Sequence

from campaign.actions.careers import expeditions
from campaign.actions.combat.encounters import hold_to_combatant_limit
from campaign.actions.downtime import weeks
from campaign.actions.table import rest
from campaign.actions.wilderness import journeys
from campaign.actions.wording import mid_sentence
from campaign.derived import marching
from campaign.derived.careers import retainers
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Table, parties
from campaign.models import Creature, Party
from campaign.models.base import save_all
from campaign.models.parties import USUAL_ABREAST
from rules.wording import listed

FORMATIONS = {1: "in single file", 2: "two abreast", 3: "three abreast"}


@action(Who.REFEREE)
def form_party(act: Act, *, name: str) -> None:
    """It starts where and when this party is, so that a party can split underground."""
    here = act.table.delve
    delve = act.table.add(here.copy()) if here else None
    party = Party(name=name, clock=act.read_clock(), delve=delve, abreast=USUAL_ABREAST)
    journeys.branch(act, act.table.add(party))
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
    household = [each for each in household_of(act.table, member) if each.is_present != present]
    who = listed([each.name for each in household])
    if present:
        act.announce(Kind.PARTY, f"{who} {'are' if household[1:] else 'is'} here.", about=household)
        for each in household:
            bring_up_to_date(act, each)
    else:
        in_a_fight = act.table.known_encounter is not None and not act.seat.is_referee
        act.hold_to(not in_a_fight, "Only the referee can take someone out of an encounter.")
        for each in household:
            each.change(own_clock=act.read_clock())
        keeping = "are away, and keep" if household[1:] else "is away, and keeps"
        act.announce(Kind.PARTY, f"{who} {keeping} their own time.", about=household)


@action(Who.REFEREE)
def move_here(act: Act, *, creature: str) -> None:
    """Brings a character over from another party, with their retainers and animals."""
    others = Creature.objects.filter(campaign=act.campaign, party__isnull=False).exclude(party=act.table.party)
    found = act.find(others.filter(id=creature), creature, "character")
    old = Table(act.campaign, parties(act.campaign).filter(id=str(found.party_id)).get())
    bring_over(act, old, household_of(old, old.creature(found.id)))


@action(Who.REFEREE)
def merge_party(act: Act, *, other: str) -> None:
    """Brings everyone over from another party, with its common stock and the XP that it has yet to settle."""
    found = act.find(parties(act.campaign).exclude(id=act.table.party.id), other, "party")
    old = Table(act.campaign, found)
    if not old.members:
        raise Refusal(f"There is nobody in {mid_sentence(found.name)}.")
    for item in [each for each in old.items if each.party_id]:
        item.change(party=act.table.party)
    expeditions.carry_over(act, found)
    bring_over(act, old, old.members)


def bring_over(act: Act, old: Table, movers: Sequence[Creature]) -> None:
    hold_to_combatant_limit(act, len(movers))
    who, several = listed([each.name for each in movers]), len(movers) > 1
    here, there = mid_sentence(act.table.party.name), mid_sentence(old.party.name)
    act.announce(Kind.PARTY, f"{who} {'leave' if several else 'leaves'} {there} for {here}.", about=movers, table=old)
    for position, mover in enumerate(movers, start=marching.end_of_line(act.table)):
        own_clock = act.read_clock(old.party) if mover.is_present else mover.own_clock
        mover.change(party=act.table.party, position=position, own_clock=own_clock)
    if old.party.note_taker_id in {each.id for each in movers}:
        old.party.change(note_taker=None)
    act.table.forget_everyone()
    act.announce(Kind.PARTY, f"{who} {'join' if several else 'joins'} from {there}.", about=movers)
    for mover in movers:
        bring_up_to_date(act, act.table.creature(mover.id))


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
    _line_up(act, line, about=[mover])


@action(Who.PARTY)
def order_by_armour(act: Act) -> None:
    _line_up(act, marching.by_armour(act.table))


def _line_up(act: Act, line: list[Creature], about: Sequence[Creature] = ()) -> None:
    for position, member in enumerate(line + [each for each in act.table.members if not each.is_present]):
        member.position = position
    save_all(act.table.members)
    living = ", ".join(member.name for member in line if not member.is_dead)
    act.announce(Kind.PARTY, f"Marching order: {living or 'nobody is left'}.", about=about)


def household_of(table: Table, member: Creature) -> list[Creature]:
    """A member, and then the living retainers and animals that go where they go."""
    living = [each for each in table.members if not each.is_dead]
    jobs = retainers.employed(table) if member.is_character else []
    people = [member, *(each for each, job in jobs if job.employer_id == member.character.id)]
    return people + [each for each in living if each.keeper_id in {person.id for person in people}]


def bring_up_to_date(act: Act, member: Creature) -> None:
    """Brings someone from their own time to the party's."""
    own, now = act.table.time_of(member), act.read_clock()
    stamp = act.campaign.calendar.stamp
    act.hold_to(own <= now, f"{member.name} is elsewhere until {stamp(own)}, and it is {stamp(now)} here.")
    if own > now:
        for effect in act.table.effects_on(member):
            if effect.ends_at is not None:
                effect.change(ends_at=effect.ends_at - (own - now))
    rested = weeks.catch_up(act, member, now)
    member.change(own_clock=None)
    if own != now or member.exploring_since is None or not act.table.delve:
        rest.start_afresh(act, [member])
    rest.finish_resting(act, rested, [member])
