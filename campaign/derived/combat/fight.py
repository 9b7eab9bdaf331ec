"""Who is in a fight, who is against whom, and who may still act."""

from collections.abc import Collection, Iterator
from uuid import UUID

from campaign.derived import conditions
from campaign.derived.combat import ground
from campaign.derived.creatures import is_helpless, side_of
from campaign.engine.table import Mode, Table
from campaign.models import Creature, Deed, Encounter, Seat, Side
from rules.bestiary.monsters import StatLine
from rules.characters.classes import Hero
from rules.combat import weapons
from rules.combat.engagement import REACH
from rules.names import CharacterClass
from rules.tables.house import ORDINARY_SURPRISE

# Whoever has one of these conditions has left the field.
TURNED = "turned"
DEPARTED = (TURNED, "fleeing")


def is_under_way(table: Table, seat: Seat) -> bool:
    """Whether it has come to blows, as far as this seat knows."""
    return table.mode_for(seat) is Mode.COMBAT


def in_play(table: Table) -> list[Side]:
    return [side for side in table.sides if not side.lurking]


def partys_side(table: Table) -> Side:
    return next(side for side in table.sides if side.is_party)


def own_side(table: Table, creature: Creature) -> Side:
    side = side_of(table, creature)
    assert side is not None
    return side


def side_from(table: Table, origin: UUID) -> Side | None:
    """The side of the open encounter that came out of this room, say."""
    wanted = table.encounter and table.encounter.id_of_side_from(origin)
    return next((side for side in table.sides if side.id == wanted), None)


def new_camp(table: Table) -> int:
    """For a side that is against everyone."""
    return max(Side.FOES_CAMP, *(side.camp for side in table.sides)) + 1


def roster(table: Table, side: Side) -> list[Creature]:
    if side.is_party:
        return table.present
    wanted = side.id.int  # Numbers compare several times quicker than ids.
    return [each for each in table.creatures if (own := each.side_id) and own.int == wanted]


def combatants(table: Table, side: Side) -> list[Creature]:
    """The roster, without a party's animals."""
    return [each for each in table.present if each.is_character] if side.is_party else roster(table, side)


def standing(table: Table, side: Side) -> list[Creature]:
    """Those who are alive and still on the field."""
    return list(_on_the_field(table, side, roster(table, side)))


def fighters(table: Table, side: Side) -> list[Creature]:
    """The standing, without a party's animals."""
    return list(_on_the_field(table, side, combatants(table, side)))


def _on_the_field(table: Table, side: Side, among: list[Creature]) -> Iterator[Creature]:
    if side.state != Side.State.FLED:
        gone = {effect.creature_id for effect in table.effects if effect.code in DEPARTED}
        yield from (each for each in among if not (each.is_dead or (gone and each.id in gone)))


def is_narrow(table: Table) -> bool:
    """Whether only the front rank has room to fight."""
    return table.encounter is not None and not table.encounter.open_ground


def front_rank(table: Table, side: Side, among: Collection[Creature] | None = None) -> list[Creature]:
    """The next in the marching order step up as those before them fall. In a passage, monsters match the party."""
    here = [each for each in fighters(table, side) if among is None or each in among]
    able_first = sorted(here, key=lambda each: is_helpless(table, each))
    return able_first[: table.party.abreast] if side.is_party or is_narrow(table) else able_first


def is_fighting(table: Table, side: Side) -> bool:
    if side.lurking or side.state == Side.State.SURRENDERED:
        return False
    return any(_on_the_field(table, side, combatants(table, side)))


def is_surprised(table: Table, side: Side) -> bool:
    """Surprise lasts until the first round is over."""
    return side.surprised and table.encounter is not None and table.encounter.round <= 1


def contenders(table: Table) -> list[Side]:
    """The sides that can act this round. They roll for initiative only if there are several."""
    return [side for side in table.sides if is_fighting(table, side) and not is_surprised(table, side)]


def is_over(table: Table) -> bool:
    """At most one camp is left, and nobody felled in a tied round has still to strike."""
    last_blows = any(deed.dying_blow and not deed.acted for deed in table.deeds)
    return len({side.camp for side in table.sides if is_fighting(table, side)}) < 2 and not last_blows


def defeated(table: Table, side: Side) -> list[Creature]:
    """The foes who were killed, turned, routed, captured, or left helpless with the party holding the field."""
    if side.is_friendly or not side.revealed:
        return []
    if side.state != Side.State.STANDING:
        return roster(table, side)
    holds_the_field = is_fighting(table, partys_side(table))
    unbeaten = {each for each in standing(table, side) if not (holds_the_field and is_helpless(table, each))}
    return [each for each in roster(table, side) if each not in unbeaten]


def stealth(table: Table) -> int:
    """The chance in 6 that the party's foes surprise it: that of the stealthiest among them."""
    foes = (each for side in in_play(table) if not side.is_friendly for each in roster(table, side))
    return max((each.stat_block.line.surprises_on for each in foes if each.stat_block), default=ORDINARY_SURPRISE)


def unwariness(table: Table, side: Side) -> int:
    """The chance in 6 that a side of monsters is surprised."""
    wary = any(each.stat_block and "surprised-only-on-1" in each.stat_block.tags for each in roster(table, side))
    return 1 if wary else ORDINARY_SURPRISE


def running(table: Table) -> Side | None:
    """The side that is being chased."""
    found = (side for side in table.sides if side.state == Side.State.RUNNING)
    return next((side for side in found if is_fighting(table, side) and enemies(table, side)), None)


def sides_on(table: Table, initiative: int | None) -> list[Side]:
    return [] if initiative is None else [side for side in in_play(table) if side.initiative == initiative]


def acting_sides(table: Table) -> list[Side]:
    return sides_on(table, table.encounter.acting_on) if table.encounter else []


def is_yet_to_go(table: Table, creature: Creature) -> bool:
    """Whether a side that beat its own to the initiative is acting."""
    encounter = table.encounter
    if encounter is None or encounter.acting_on is None or encounter.step == Encounter.Step.SLOW:
        return False
    return (own_side(table, creature).initiative or 0) < encounter.acting_on


def enemies(table: Table, own: Side) -> list[Side]:
    return [side for side in table.sides if side.camp != own.camp and is_fighting(table, side)]


def nearest_enemy(table: Table, own: Side) -> Side | None:
    return min(enemies(table, own), key=lambda side: ground.gap(table, own, side), default=None)


def gap_to_enemy(table: Table, own: Side) -> int:
    enemy = nearest_enemy(table, own)
    return ground.gap(table, own, enemy) if enemy else REACH


def how_far(table: Table) -> str:
    """From the party to its nearest enemy, in a word or two."""
    gap = gap_to_enemy(table, partys_side(table))
    return "In melee" if gap == REACH else f"{gap:,}{' yards' if table.is_outdoors else '′'} apart"


def targets_for(table: Table, own: Side) -> list[Creature]:
    return [each for side in enemies(table, own) for each in standing(table, side)]


def undead_foes(table: Table) -> dict[Creature, StatLine]:
    foes = targets_for(table, partys_side(table))
    return {each: block.line for each in foes if (block := each.stat_block) and weapons.is_undead(block.line)}


def marks_of_foes(table: Table) -> set[str]:
    """Stand for the foes themselves among an encounter's failed turnings."""
    return {f"foe {each.position}" for each in targets_for(table, partys_side(table))}


def turning_was_seen_to_fail(table: Table) -> bool:
    """Whether an attempt did nothing to every foe now here. It goes by no foe's kind, so players may be told."""
    failed = table.encounter.turning_failed if table.encounter else []
    return bool(failed) and marks_of_foes(table) <= set(failed)


def deed_of(table: Table, creature: Creature) -> Deed | None:
    return next(iter(table.rows_of(Deed, creature)), None)


def is_retreating(table: Table, creature: Creature) -> bool:
    return (deed := deed_of(table, creature)) is not None and deed.intent == Deed.Intent.RETREAT


def why_not_act(table: Table, creature: Creature, *, whatever_declared: bool = False) -> str:
    """What stops this creature from attacking or casting this round, if anything does."""
    deed, side = deed_of(table, creature), side_of(table, creature)
    if not creature.is_present:
        return f"{creature.name} is not here."
    if creature.is_dead and not (deed and deed.dying_blow):
        return f"{creature.name} is dead."
    if is_helpless(table, creature):
        return f"{creature.name} cannot move."
    if (side and side.state != Side.State.STANDING) or any(e.code in DEPARTED for e in table.effects_on(creature)):
        return f"{creature.name} is out of the fight."
    if side and is_surprised(table, side):
        return f"{creature.name} is surprised, and loses this round."
    if deed and deed.disrupted:
        return f"{creature.name}'s spell was disrupted, and the round is lost."
    if deed and deed.acted:
        return f"{creature.name} has already acted this round."
    if deed and deed.intent == Deed.Intent.RETREAT and not whatever_declared:
        return f"{creature.name} is retreating, and can do nothing else this round."
    return ""


def why_not_improvise(table: Table, creature: Creature) -> str:
    """What stops a deed that needs no declaration, such as an attack or turning undead."""
    if reason := why_not_act(table, creature):
        return reason
    deed = deed_of(table, creature)
    return f"{creature.name} declared a spell this round." if deed and deed.intent == Deed.Intent.SPELL else ""


def why_not_attack(table: Table, creature: Creature) -> str:
    return why_not_improvise(table, creature) or conditions.why_not_attack(table, creature)


def why_not_cast(table: Table, creature: Creature) -> str:
    return why_not_act(table, creature) or (
        "" if has_a_spell_ready(table, creature) else f"{creature.name} declared no spell."
    )


def has_a_spell_ready(table: Table, creature: Creature) -> bool:
    """In a fight that began at once, nobody had the chance to declare one."""
    deed, encounter = deed_of(table, creature), table.encounter
    if deed and deed.intent == Deed.Intent.SPELL:
        return True
    return encounter is not None and encounter.round == 1 and encounter.began_at_once and casts_spells(creature)


def casts_spells(creature: Creature) -> bool:
    figures = creature.figures
    if isinstance(figures, Hero):
        return figures.casts_spells
    return any(tag.startswith(("spells:", "magic-powers")) for tag in figures.tags)


def is_cleric(creature: Creature) -> bool:
    return isinstance(hero := creature.figures, Hero) and hero.is_a(CharacterClass.CLERIC)


def is_thief(creature: Creature) -> bool:
    return isinstance(hero := creature.figures, Hero) and hero.is_a(CharacterClass.THIEF)
