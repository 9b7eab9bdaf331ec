"""XP that is awarded, and levels that are drained."""

from campaign.actions.health import wound
from campaign.engine.act import Act
from campaign.models import Creature
from rules import advancement
from rules.wording import counted


def drain(act: Act, creature: Creature, levels: int, cause: str = "energy drain") -> str:
    """Takes levels with their hit points, and returns sentences for the log. Losing the last one is death."""
    if creature.is_dead:
        return ""
    held = creature.stat_block.line.attack_bonus if creature.stat_block else creature.character.level
    if levels >= held:
        return f"{creature.name} is drained of all life.{wound(act, creature, creature.hp, cause)}"
    lost = _take_levels(creature, levels) if creature.is_character else creature.max_hp * levels // held
    # The drain alone never kills someone who has a level left.
    creature.change(max_hp=creature.max_hp - lost, hp=max(creature.hp - lost, 1))
    if not creature.is_character:
        return f"{creature.name} is drained of {counted(levels, 'level')}."
    return (
        f"{creature.name} is drained to level {creature.character.level}, losing {counted(lost, 'hit point')}, "
        f"and has {creature.character.xp:,} XP."
    )


def _take_levels(creature: Creature, levels: int) -> int:
    sheet, full = creature.character, creature.max_hp
    for _ in range(levels):
        full -= advancement.hit_points_drained(sheet.hero, sheet.hit_die_faces, full)
        sheet.change(level=sheet.level - 1, hit_die_faces=sheet.hit_die_faces[: sheet.level - 1])
    sheet.change(xp=min(sheet.xp, advancement.xp_after_drain(sheet.hero.calling, sheet.level)))
    return creature.max_hp - full
