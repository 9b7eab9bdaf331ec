"""The traps of a keyed room."""

from collections.abc import Sequence

from campaign.actions.dungeons.attempts import doers, first_timers
from campaign.actions.dungeons.looking import notice_changes, remember
from campaign.actions.table.health import wound
from campaign.derived.checks import named_check, with_hidden_wards
from campaign.derived.dungeons import rooms
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Stale
from campaign.engine.registry import Who, action
from campaign.engine.table import Mode
from campaign.models import Creature
from campaign.models.dungeons.rooms import Memory, Trap
from rules.dungeons.traps import trigger_check
from rules.rolls import Amount, Result, roll, roll_all


def armed(act: Act, *, on_treasure: bool) -> list[Trap]:
    return [trap for trap in act.table.rows(Trap) if trap.is_armed and trap.figures.on_treasure == on_treasure]


def unfound(act: Act, *, on_treasure: bool) -> list[Trap]:
    return [trap for trap in armed(act, on_treasure=on_treasure) if trap not in rooms.known_traps(act.table)]


def cross_the_room(act: Act) -> bool:
    """Says whether they got across. They step round any trap that they know of."""
    return not any(risk(act, trap, act.table.adventurers) for trap in unfound(act, on_treasure=False))


def risk(act: Act, trap: Trap, walkers: Sequence[Creature]) -> bool:
    """Each has their chance of setting it off, and it takes the first who does."""
    results = roll_all(act.secret_dice, [trigger_check(each.name) for each in walkers])
    for place, (walker, result) in enumerate(zip(walkers, results, strict=True), start=1):
        if result.success:
            _spring(act, trap, walker, results[:place])
            return True
    is_known = trap in rooms.known_traps(act.table)
    act.report(Kind.EXPLORING, f"Nobody sets off the trap: {trap.figures.name}.", openly=is_known, rolls=results)
    return False


@action(Who.REFEREE, Mode.DUNGEON)
def risk_trap(act: Act, *, trap: str, creature: str) -> None:
    risk(act, _armed_trap(act, trap), doers(act, creature))


@action(Who.REFEREE, Mode.DUNGEON)
def spring_trap(act: Act, *, trap: str, creature: str) -> None:
    """With nobody named, it takes whoever is in front."""
    _spring(act, _armed_trap(act, trap), doers(act, creature)[0], [])


@action(Who.REFEREE, Mode.DUNGEON)
def reveal_trap(act: Act, *, trap: str) -> None:
    find(act, act.find(act.table.rows(Trap), trap, "trap"), "The party")


@action(Who.REFEREE, Mode.DUNGEON)
def remove_trap(act: Act, *, trap: str, creature: str) -> None:
    found = act.find(rooms.known_traps(act.table), str(_armed_trap(act, trap).id), "trap")
    [thief] = first_timers(act, creature, "remove-traps", found, only_the_best=True)
    result = roll(act.dice, named_check(act.table, thief, "skill:remove-traps", {}))
    found.change(is_armed=not result.success)
    line = f"{thief.name} {'removes' if result.success else 'fails to remove'} the trap: {found.figures.name}."
    act.announce(Kind.EXPLORING, line, rolls=[result], about=[thief])
    notice_changes(act)


@action(Who.REFEREE, Mode.DUNGEON)
def set_trap(act: Act, *, trap: str, is_armed: bool) -> None:
    found = act.find(act.table.rows(Trap), trap, "trap")
    found.change(is_armed=is_armed)
    line = f"A trap is {'set again' if is_armed else 'made safe'}: {found.figures.name}."
    act.report(Kind.EXPLORING, line, openly=found in rooms.known_traps(act.table))
    notice_changes(act)


def _armed_trap(act: Act, wanted: str) -> Trap:
    trap = act.find(act.table.rows(Trap), wanted, "trap")
    if not trap.is_armed:
        raise Stale("That trap is no longer set.")
    return trap


def find(act: Act, trap: Trap, finder: str) -> None:
    remember(act, Memory.FOUND, trap)
    act.announce(Kind.EXPLORING, f"{finder} finds a trap: {trap.figures.name}.", reveals=True)
    notice_changes(act)


def _spring(act: Act, trap: Trap, victim: Creature, triggers: Sequence[Result]) -> None:
    figures = trap.figures
    trap.change(is_armed=False)
    remember(act, Memory.FOUND, trap)
    line, saved = f"{victim.name} springs a trap: {figures.name}.", False
    rolls, secret_rolls = [], list(triggers)
    if figures.save:
        save = named_check(act.table, victim, f"save:{figures.save}", {})
        result, truth = with_hidden_wards(act.table, victim, save, roll(act.dice, save))
        rolls, secret_rolls, saved = [result], [*triggers, *truth], bool(result.success)
    if saved:
        line += f" {victim.name} saves, and comes to no harm."
    elif figures.deadly:
        line += wound(act, victim, victim.hp, figures.name.lower())
    elif figures.damage:
        rolls.append(harm := roll(act.dice, Amount("Damage", figures.damage, least=1)))
        line += f" {victim.name} takes {harm.total:,} damage.{wound(act, victim, harm.total, figures.name.lower())}"
    effect = f"For you to apply: {figures.effect}." if figures.effect and not saved else ""
    act.announce(Kind.COMBAT, line, rolls=rolls, secret=effect, secret_rolls=secret_rolls, about=[victim], reveals=True)
    notice_changes(act)
