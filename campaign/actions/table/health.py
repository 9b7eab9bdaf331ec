"""Damage, healing and death."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.actions.showing import showing_what_is_plain
from campaign.derived import creatures
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal
from campaign.engine.registry import Who, action
from campaign.models import Creature
from rules.dice import parse_amount
from rules.rolls import Amount, roll
from rules.wording import counted

MOST_HIT_POINTS = 9_999


@dataclass(frozen=True)
class Wound:
    """`cause` is in words that players may read, such as "a goblin's spear", and may be empty."""

    victim: Creature
    damage: int
    cause: str
    fatal: bool
    element: str


Handler = Callable[[Act, Wound], str]
_handlers: list[Handler] = []


def on_wound(handler: Handler) -> Handler:
    """Registers what a subject does once damage is taken. It returns a sentence for the log, or nothing."""
    _handlers.append(handler)
    return handler


@action(Who.REFEREE)
def change_hp(act: Act, *, creature: str, change: str, amount: str) -> None:
    """`change` is "damage", "heal" or "set", and `amount` a number or dice."""
    subject = act.creature(creature)
    dice = parse_amount(amount)
    result = roll(act.dice, Amount("Healing" if change == "heal" else "Damage", dice, least=0 if dice.pools else None))
    if result.total < 0:
        raise Refusal(f"“{amount}” is less than nothing. Type 4 for damage, +4 to heal, or =4 to set.")
    rolls = [result] if dice.pools else []
    if change != "damage":
        with showing_what_is_plain(act):
            line = _restore(act, subject, result.total, adding=change == "heal")
        act.report(Kind.RULING, line, openly=subject.is_character, rolls=rolls, about=[subject])
    elif subject.is_dead:
        raise Refusal(f"{subject.name} is dead already. To bring them back, heal with + or set with =.")
    else:
        line = f"{subject.name} takes {result.total:,} damage.{wound(act, subject, result.total)}"
        act.report(Kind.COMBAT, line, openly=creatures.is_known(act.table, subject), rolls=rolls, about=[subject])


def _restore(act: Act, subject: Creature, points: int, *, adding: bool) -> str:
    was = subject.hp
    if adding:
        line = heal(act, subject, points)
    elif points > MOST_HIT_POINTS:
        raise Refusal(f"Hit points can be at most {MOST_HIT_POINTS:,}.")
    elif points == 0:
        line = f"{subject.name} is set to 0 hit points.{wound(act, subject, was)}"
    else:
        raised = f", which raises their maximum from {subject.max_hp}" if points > subject.max_hp else ""
        subject.change(hp=points, max_hp=max(subject.max_hp, points))
        line = f"{subject.name} is set to {counted(subject.hp, 'hit point')}{raised}."
    return f"{line} The referee rules that they live." if was == 0 and subject.hp else line


def wound(act: Act, victim: Creature, damage: int, cause: str = "", element: str = "") -> str:
    """Applies damage, and returns what else came of it as sentences to add to the log line."""
    was_alive = not victim.is_dead
    victim.change(hp=max(victim.hp - damage, 0))
    taken = Wound(victim, damage, cause, fatal=was_alive and victim.is_dead, element=element)
    death = f"{victim.name} {'dies' if victim.is_character else 'falls'}." if taken.fatal else ""
    return "".join(f" {said}" for said in [death, *(handler(act, taken) for handler in _handlers)] if said)


def heal(act: Act, subject: Creature, points: int) -> str:
    was = subject.hp
    subject.change(hp=min(was + points, subject.max_hp))
    return f"{subject.name} regains {counted(subject.hp - was, 'hit point')}."
