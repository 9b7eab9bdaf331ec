"""The roller: a form for each kind of roll, which gives its odds and then makes it."""

from rules.web.roller import checks, combat, encounters
from rules.web.roller.base import RollForm

KINDS: dict[str, type[RollForm]] = {
    "dice": checks.FreeDice,
    "ability": checks.AbilityCheck,
    "opposed": checks.OpposedCheck,
    "chance": checks.ChanceCheck,
    "save": combat.CharacterSave,
    "attack": combat.CharacterAttack,
    "monster-save": combat.MonsterSave,
    "monster-attack": combat.MonsterAttack,
    "surprise": encounters.Surprise,
    "initiative": encounters.Initiative,
    "reaction": encounters.ReactionRoll,
    "morale": encounters.Morale,
    "loyalty": encounters.Loyalty,
    "turning": encounters.TurnUndead,
    "intelligence": encounters.Intelligence,
}
TITLES = {kind: form.title for kind, form in KINDS.items()}
