"""Every change to a game, by subject. Importing a module registers its actions."""

from campaign.actions import (
    attacks,
    characters,
    dungeon,
    effects,
    encounters,
    health,
    history,
    items,
    parties,
    rest,
    rolls,
    rounds,
    settings,
    talk,
    time,
    turns,
)

__all__ = [
    "attacks",
    "characters",
    "dungeon",
    "effects",
    "encounters",
    "health",
    "history",
    "items",
    "parties",
    "rest",
    "rolls",
    "rounds",
    "settings",
    "talk",
    "time",
    "turns",
]
