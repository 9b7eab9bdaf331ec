"""What can be cast and at whom, a caster's spells on the sheet, and saves that are owed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from uuid import UUID

from campaign.derived import conditions, creatures
from campaign.derived.checks import save_against
from campaign.derived.combat import fight
from campaign.derived.magic import casters
from campaign.engine.table import Mode, Table
from campaign.models import Creature, Encounter, Item, Seat
from campaign.models.magic import Peril
from campaign.screens.table.timers import states
from rules.magic import powers, spells
from rules.magic.mechanisms import Aim, Power, level_of
from rules.magic.spells import Spell
from rules.rolls import Check
from rules.wording import counted


@dataclass(frozen=True)
class Means:
    """One way to work magic. `of` opens it in the panel, and `action` with `values` sends it."""

    of: str
    spell: Spell
    note: str
    action: str = "cast_spell"
    values: Mapping[str, str] = field(default_factory=dict)
    verb: str = "Cast"
    icon: str = "sparkles"

    @property
    def may_go_elsewhere(self) -> bool:
        """Whether it can be aimed at something that the app does not hold."""
        return self.action != "unleash" and self.verb != "Drink"


@dataclass(frozen=True)
class Target:
    id: UUID
    name: str
    state: str


@dataclass(frozen=True)
class Group:
    key: str
    name: str
    targets: tuple[Target, ...]
    hidden: bool


@dataclass(frozen=True)
class Casting:
    id: UUID
    name: str
    means: tuple[Means, ...]
    chosen: Means | None
    groups: tuple[Group, ...]
    obstacle: str

    @property
    def list(self) -> str:
        """Opens the panel at all their means, whatever was declared."""
        return f"{self.id}.all"


@dataclass(frozen=True)
class Tier:
    """One spell level of a caster's. Its `chosen` has a key, or nothing, for each slot."""

    level: int
    ready: int
    spent: int
    chosen: tuple[str, ...]
    known: tuple[Spell, ...]
    book: tuple[Spell, ...]
    room_in_book: bool

    @property
    def pips(self) -> tuple[bool, ...]:
        return tuple(place < self.ready for place in range(len(self.chosen)))


@dataclass(frozen=True)
class Grimoire:
    id: UUID
    name: str
    keeps_a_book: bool
    tiers: tuple[Tier, ...]
    means: tuple[Means, ...]
    spent: tuple[str, ...]
    why_not_now: str

    @property
    def has_room_in_book(self) -> bool:
        return any(tier.room_in_book for tier in self.tiers)

    @property
    def has_empty_slots(self) -> bool:
        return any(tier.known and tier.ready + tier.spent < len(tier.chosen) for tier in self.tiers)


@dataclass(frozen=True)
class Readiness:
    """As much of a character's magic as the Now tab shows."""

    has_means: bool
    has_slots: bool
    may_study: bool


@dataclass(frozen=True)
class Danger:
    id: UUID
    name: str
    cause: str
    stakes: str
    check: Check


@dataclass(frozen=True)
class Caster:
    """Someone with magic to use. They are `due` when the round has come to their spell."""

    id: UUID
    name: str
    due: bool
    declared: str


def means(seat: Seat, table: Table, creature: Creature) -> tuple[Means, ...]:
    ready = casters.repertoire(table, creature).ready if creature.is_character else []
    found = []
    for spell in sorted(casters.castable(table, creature), key=lambda each: each.level):
        count = ready.count(casters.slot_for(creature, spell))
        note = f"level {spell.level}" + (", reversed" if spell.reverses else "") + (f" ×{count}" if count > 1 else "")
        found.append(_from_memory(creature, spell, note))
    for item in filter(casters.is_usable, table.items_of(creature)):
        found += _from_item(table, creature, item)
    return (*found, *(_powers(creature) if seat.is_referee else ()))


def _from_memory(creature: Creature, spell: Spell, note: str) -> Means:
    spell = replace(spell, power=spell.power.at_level(level_of(creature.figures)))
    return Means(f"{creature.id}.{spell.key}", spell, note, values={"spell": spell.key})


def _from_item(table: Table, creature: Creature, item: Item) -> Iterator[Means]:
    stored = casters.stored_in(table, item) if item.is_identified else [spells.improvised(item.known_as)]
    verb, icon = {"potion": ("Drink", "flask-round"), "scroll": ("Read", "scroll")}.get(item.kind, ("Use", "wand"))
    for spell in dict.fromkeys(stored):
        note = item.known_as if spell.name != item.known_as else item.kind or "item"
        if item.is_identified and item.charges is not None:
            note += f", {counted(item.charges, 'charge')}"
        elif item.quantity > 1:
            note += f" ×{item.quantity}"
        shown = replace(spell, power=replace(spell.power, aim=Aim.ONE)) if item.kind == "potion" else spell
        values = {"item": str(item.id), "spell": spell.key}
        yield Means(f"{creature.id}.{item.id}.{spell.key}", shown, note, "use_magic_item", values, verb, icon)


def _powers(creature: Creature) -> Iterator[Means]:
    if creature.stat_block:
        for blow in powers.powers_of(line := creature.stat_block.line):
            spell = spells.improvised(blow.label.capitalize(), powers.unleashed(line, blow, creature.hp).power)
            yield Means(f"{creature.id}.{blow.name}", spell, "power", "unleash", {"power": blow.name}, "Use", "zap")


def casting(seat: Seat, table: Table, creature: Creature, of: str) -> Casting:
    """It opens at what `of` names, or else at the spell that was declared. A referee may name any spell."""
    offered, key = means(seat, table, creature), of.partition(".")[2]
    declared = "" if key else _declared(seat, table, creature)
    chosen = next((each for each in offered if each.of == of or each.spell.name == declared), None)
    if chosen is None and seat.is_referee:
        wanted = [each for each in casters.catalogue(table) if each.key == key or each.name == declared]
        chosen = _from_memory(creature, wanted[-1], wanted[-1].heading) if wanted else None
    from_memory = chosen is not None and chosen.action == "cast_spell"
    return Casting(
        id=creature.id,
        name=creature.name,
        means=offered,
        chosen=chosen,
        groups=_groups_for(seat, table, creature, chosen) if chosen else (),
        obstacle=fight.why_not_cast(table, creature) if from_memory and _is_fighting(seat, table) else "",
    )


def groups(seat: Seat, table: Table, *, dead_too: bool = False) -> list[Group]:
    """The party, and then each other side."""
    sides = {side.id: side for side in table.sides}
    rosters: dict[UUID | None, list[Target]] = {}
    for each in casters.targets(table, hidden_too=seat.is_referee):
        if dead_too or not each.is_dead:
            health = f"{each.hp}/{each.max_hp} hp" if seat.is_referee or each.party_id else creatures.health(each)
            state = ", ".join([health, *states(seat, table, each)]).lower()
            rosters.setdefault(each.side_id, []).append(Target(each.id, each.name, state))
    return [
        Group(str(side), sides[side].name, tuple(targets), not sides[side].revealed)
        if side
        else Group("party", "The party", tuple(targets), hidden=False)
        for side, targets in rosters.items()
    ]


def _groups_for(seat: Seat, table: Table, caster: Creature, chosen: Means) -> tuple[Group, ...]:
    """Those whom it is likeliest meant for come first."""
    power, own = chosen.spell.power, str(caster.side_id or "party")
    if power.aim in (Aim.NOBODY, Aim.SELF):
        return ()
    every = groups(seat, table, dead_too=power.helps_the_dead)
    if chosen.verb == "Drink":
        return tuple(group for group in every if group.key == own)
    return tuple(sorted(every, key=lambda group: (group.key == own) == (power.is_hostile and not power.light)))


def grimoire(seat: Seat, table: Table, creature: Creature) -> Grimoire:
    held, room = casters.repertoire(table, creature), casters.slots(creature)
    book, ready, spent = (casters.looked_up(table, keys) for keys in (held.book, held.ready, held.spent))
    chosen = casters.next_morning(table, creature) if room else []
    known = casters.known(table, creature) if room else []
    tiers = []
    for level in range(1, max([len(room), *(each.level for each in book)]) + 1):
        slots = room[level - 1] if level <= len(room) else 0
        keys = [each.key for each in chosen if each.level == level]
        written = tuple(each for each in book if each.level == level)
        tier = Tier(
            level=level,
            ready=sum(each.level == level for each in ready),
            spent=sum(each.level == level for each in spent),
            chosen=tuple([*keys, *[""] * slots][:slots]),
            known=tuple(each for each in known if each.level == level),
            book=written,
            room_in_book=len(written) < slots,
        )
        tiers.append(tier)
    return Grimoire(
        id=creature.id,
        name=creature.name,
        keeps_a_book=casters.list_of(creature) is spells.SpellList.MAGIC_USER,
        tiers=tuple(tiers),
        means=means(seat, table, creature),
        spent=tuple(each.name for each in spent),
        why_not_now=casters.why_not_memorise(table, creature) if room else "",
    )


def readiness(seat: Seat, table: Table, creature: Creature) -> Readiness:
    has_slots = bool(casters.slots(creature))
    may_study = has_slots and not casters.why_not_memorise(table, creature)
    return Readiness(bool(means(seat, table, creature)), has_slots, may_study)


def dangers(seat: Seat, table: Table) -> tuple[Danger, ...]:
    """A player sees those of everyone that they run."""
    found = []
    for peril in table.rows(Peril):
        victim = table.creature(peril.creature_id)
        if seat.is_referee or table.seat_of(victim) == seat.id:
            check = save_against(table, victim, peril.power, {}, peril.alignment)
            found.append(Danger(peril.id, victim.name, peril.cause, _stakes(peril.power), check))
    return tuple(found)


def _stakes(power: Power) -> str:
    return "A save halves the damage." if power.half else "A save, and it does nothing."


def spellcasters(seat: Seat, table: Table) -> tuple[Caster, ...]:
    found = []
    for each in (*table.present, *table.foes):
        if each.is_dead or not (seat.is_referee or table.seat_of(each) == seat.id):
            continue
        declared, is_monstrous = _declared(seat, table, each), each.stat_block and fight.casts_spells(each)
        due = _is_due(seat, table, each)
        if due or is_monstrous or casters.castable(table, each) or means(seat, table, each):
            found.append(Caster(each.id, each.name, due, declared))
    return tuple(found)


def _is_fighting(seat: Seat, table: Table) -> bool:
    return table.mode_for(seat) is Mode.COMBAT


def _declared(seat: Seat, table: Table, creature: Creature) -> str:
    deed = fight.deed_of(table, creature) if _is_fighting(seat, table) else None
    return deed.spell if deed and not (deed.acted or deed.disrupted) else ""


def _is_due(seat: Seat, table: Table, creature: Creature) -> bool:
    if not (_is_fighting(seat, table) and table.encounter and table.encounter.step == Encounter.Step.SPELLS):
        return False
    if creatures.side_of(table, creature) not in fight.acting_sides(table):
        return False
    return not (fight.why_not_cast(table, creature) or conditions.why_not_cast(table, creature))
