"""The rumour list, and how characters come to hear what is on it."""

from collections.abc import Sequence

from campaign.actions.changes import Changes
from campaign.actions.downtime.gains import gained
from campaign.derived.downtime.pursuits import Pursuit, ready_made
from campaign.derived.world import hearsay
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal, Stale
from campaign.engine.registry import Who, action
from campaign.models import Creature
from campaign.models.downtime import Project
from campaign.models.world import Hearing, Rumour
from rules.downtime import Figures
from rules.rolls import pick
from rules.things.money import GP
from rules.wording import counted
from rules.world.rumours import Truth, read_list


@action(Who.REFEREE)
def add_rumours(act: Act, *, text: str, truth: str) -> None:
    first = max((each.number for each in act.table.rows(Rumour)), default=0) + 1
    read = enumerate(read_list(text, Truth(truth)), start=first)
    added = act.table.add_all(
        [Rumour(number=n, text=each.text, truth=each.truth.value, notes=each.notes) for n, each in read]
    )
    act.log(Kind.RULING, f"The list gains {counted(len(added), 'rumour')}.")


@action(Who.REFEREE)
def edit_rumour(act: Act, *, rumour: str, changes: Changes) -> None:
    found = _rumour(act, rumour)
    if not changes:
        raise Refusal("Nothing was changed.")
    text, verdict = found.text, hearsay.verdict(found)
    found.change(**changes)
    act.log(Kind.RULING, f"The referee changes rumour {found.number}.")
    seats = hearsay.seats_with(_hearers(found))
    if hearsay.verdict(found) not in ("", verdict):
        act.announce(Kind.NOTE, f"A rumour proves {found.truth}: “{found.text}”", to=seats, reveals=True)
    elif (found.text, hearsay.verdict(found)) != (text, verdict):
        act.show(seats)


@action(Who.REFEREE)
def remove_rumour(act: Act, *, rumour: str) -> None:
    found = _rumour(act, rumour)
    act.show(hearsay.seats_with(_hearers(found)))
    for hearing in found.hearings.all():
        act.table.remove(hearing)
    act.log(Kind.RULING, f"Struck off the rumour list: “{found.text}”")
    act.table.remove(found)


@action(Who.REFEREE)
def tell_rumour(act: Act, *, rumour: str, creature: str) -> None:
    """With no rumour named, the dice choose one. With no creature, everyone who is here hears it."""
    here = act.table.adventurers
    listeners = [act.find(act.table.members, creature, "character")] if creature else here
    if not listeners:
        raise Refusal("There is nobody here to hear it.")
    told = [_rumour(act, rumour)] if rumour else _draw(act, listeners, 1)
    if not told:
        raise Refusal("They have heard every rumour that is going round. Add some more.")
    if not (fresh := _hear(act, told[0], listeners)):
        raise Stale("They have heard that one already.")
    who = fresh[0].name if len(fresh) == 1 else "The party"
    line, truth = f"{who} hears a rumour: “{told[0].text}”", f"It is {told[0].truth}."
    act.announce(Kind.NOTE, line, secret=truth, about=fresh, reveals=True)


@ready_made
class SeekRumours(Pursuit):
    key = "rumours"
    name = "Seek rumours"
    icon = "ear"
    about = "Stand a few drinks, and listen."
    place_in_list = 40
    usual = Figures(5 * GP, 1, gain="1d3")
    gain_is = "rumours"
    is_routine = True

    def succeed(self, act: Act, creature: Creature, project: Project) -> str:
        heard = _draw(act, [creature], gained(act, creature, project))
        for rumour in heard:
            _hear(act, rumour, [creature])
        if not heard:
            advice = "Add some under Rumours and deeds, and tell them from there."
            act.log(Kind.NOTE, f"{creature.name} sought rumours, and your list had none left to give. {advice}")
        quoted = "\n".join(f"“{each.text}”" for each in heard)
        return f"{creature.name} hears {quoted or 'nothing new.'}"

    def fail(self, act: Act, creature: Creature, project: Project) -> str:
        return f"{creature.name} hears nothing new."


def _draw(act: Act, listeners: Sequence[Creature], most: int) -> list[Rumour]:
    """From those going round that none of the listeners has heard."""
    old = set(Hearing.objects.filter(creature__in=listeners).values_list("rumour", flat=True))
    pool = [each for each in act.table.rows(Rumour) if each.is_current and each.id not in old]
    return [pool.pop(pick(act.server_dice, "Rumour", range(len(pool)))) for _ in range(min(most, len(pool)))]


def _hear(act: Act, rumour: Rumour, listeners: Sequence[Creature]) -> list[Creature]:
    """Returns those to whom it is news."""
    old = set(_hearers(rumour))
    fresh = [each for each in listeners if each not in old]
    act.table.add_all([Hearing(rumour=rumour, creature=each, at=act.table.time_of(each)) for each in fresh])
    return fresh


def _hearers(rumour: Rumour) -> list[Creature]:
    return [each.creature for each in rumour.hearings.select_related("creature")]


def _rumour(act: Act, wanted: str) -> Rumour:
    return act.find(act.table.rows(Rumour), wanted, "rumour")
