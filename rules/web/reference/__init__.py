"""The rules reference. Its figures are read from the tables and rolls that the game itself uses."""

from rules.systems import DiceSystem
from rules.web.reference import characters, checks, combat, dice, encounters, overland, play, saves, underground, world
from rules.web.reference.parts import USUAL_HAZARDS, Chapter, Hazards, Section


def chapters(system: DiceSystem, hazards: Hazards = USUAL_HAZARDS) -> list[Chapter]:
    return [
        Chapter("Checks", [*checks.sections(system), saves.section(system), dice.section()]),
        Chapter("Turns", play.sections(system, hazards)),
        Chapter("Encounters", encounters.sections(system)),
        Chapter("Combat", combat.sections(system)),
        Chapter("The dungeon", underground.sections(system)),
        Chapter("The wilderness", overland.sections(system, hazards)),
        Chapter("The campaign", [*characters.sections(), *world.sections()]),
    ]


def sections_by_anchor(system: DiceSystem, hazards: Hazards = USUAL_HAZARDS) -> dict[str, Section]:
    return {each.anchor: each for chapter in chapters(system, hazards) for each in chapter.sections}
