"""The two dice systems, behind one interface, so that no procedure asks which is in force."""

from rules.systems.base import DiceSystem, Options, Strike, SystemName
from rules.systems.classic import Classic
from rules.systems.target_numbers import TargetNumbers

__all__ = ["Classic", "DiceSystem", "Options", "Strike", "SystemName", "TargetNumbers", "dice_system"]


def dice_system(name: str, options: Options | None = None) -> DiceSystem:
    kind = Classic if SystemName(name) is SystemName.CLASSIC else TargetNumbers
    return kind(options or Options())
