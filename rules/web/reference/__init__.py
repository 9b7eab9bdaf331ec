"""The rules reference. Its figures are read from the tables and rolls that the game itself uses."""

from rules.systems import DiceSystem
from rules.web.reference import checks, combat, dice, encounters, play, saves
from rules.web.reference.parts import Chapter


def chapters(system: DiceSystem) -> list[Chapter]:
    return [
        Chapter("Checks", [*checks.sections(system), saves.section(system)]),
        Chapter("Encounters", encounters.sections(system)),
        Chapter("Combat", combat.sections(system)),
        Chapter("Play", [*play.sections(system), dice.section()]),
    ]
