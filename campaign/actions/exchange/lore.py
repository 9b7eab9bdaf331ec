"""Monsters and random tables."""

from collections.abc import Sequence
from typing import Any

from campaign.actions.random_tables import check_tables
from campaign.derived.bestiary import catalogue
from campaign.engine.act import Act, Kind
from campaign.engine.refusals import Refusal
from campaign.engine.registry import Who, action
from campaign.models.bestiary import Monster, figures_of
from campaign.models.random_tables import RandomTable
from rules.bestiary import homebrew
from rules.bestiary.monsters import plain
from rules.wording import listed

_MOST_NAMED = 6


@action(Who.REFEREE)
def import_monsters(act: Act, *, drafts: list[dict[str, Any]]) -> None:
    new = [Monster(**figures_of(homebrew.line_from(draft)), notes=draft["notes"]) for draft in drafts]
    _check_names([each.name for each in catalogue.own_monsters(act.campaign)], [each.name for each in new])
    act.table.add_all(new)
    act.log(Kind.RULING, f"Brought into the bestiary: {_some([each.name for each in new])}.")


@action(Who.REFEREE)
def import_tables(act: Act, *, tables: list[dict[str, str]]) -> None:
    new = [RandomTable(**each) for each in tables]
    check_tables(new, list(RandomTable.objects.filter(campaign=act.campaign)))
    act.table.add_all(new)
    act.log(Kind.RULING, f"Brought into the random tables: {_some([each.name for each in new])}.")


def _check_names(old: Sequence[str], new: Sequence[str]) -> None:
    taken = set(map(plain, old))
    for name in new:
        if not plain(name):
            raise Refusal(f"“{name}” needs a letter or a digit.")
        if plain(name) in taken:
            raise Refusal(f"The name “{name}” is taken. Change it, or leave that one out.")
        taken.add(plain(name))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else names)
