"""A party and all that is around it, loaded once and in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.models import (
    Campaign,
    Creature,
    Deed,
    Delve,
    Effect,
    Encounter,
    GameModel,
    Item,
    Party,
    Remark,
    RollCall,
    Seat,
    Side,
)
from campaign.models.base import save_all
from rules.systems import DiceSystem

Row = TypeVar("Row", bound=GameModel)

_LISTS: dict[type[GameModel], str] = {
    Creature: "creatures",
    Deed: "deeds",
    Effect: "effects",
    Item: "items",
    Remark: "remarks",
    RollCall: "calls",
    Side: "sides",
}


class Mode(StrEnum):
    FREE = "free play"
    DUNGEON = "a dungeon turn"
    ENCOUNTER = "an encounter"
    COMBAT = "a fight"


def parties(campaign: Campaign) -> QuerySet[Party]:
    return Party.objects.filter(campaign=campaign).select_related("delve__level__place", "encounter")


def load(campaign: Campaign, party_id: UUID | str) -> "Table | None":
    """That party's table as it is stored now, unless undo has taken the party away."""
    party = parties(campaign).filter(id=party_id).first()
    return Table(campaign, party) if party else None


class Table:
    def __init__(self, campaign: Campaign, party: Party) -> None:
        self.campaign = campaign
        self.party = party

    @property
    def now(self) -> int:
        return self.party.clock

    @property
    def delve(self) -> Delve | None:
        return self.party.delve

    @property
    def encounter(self) -> Encounter | None:
        return self.party.encounter

    @cached_property
    def system(self) -> DiceSystem:
        return self.campaign.system

    @cached_property
    def creatures(self) -> list[Creature]:
        """The party's members, here or not, and everyone on another side of its encounter."""
        here = Q(party=self.party) | Q(side__in=[side.id for side in self.sides])
        found = list(Creature.objects.filter(here).select_related("character", "stat_block"))
        blocks = {each.stat_block_id: each.stat_block for each in found}
        for each in found:
            each.stat_block = blocks[each.stat_block_id]  # One object a group, so that a change shows on all.
        return found

    @cached_property
    def sides(self) -> list[Side]:
        return list(Side.objects.filter(encounter=self.encounter)) if self.encounter else []

    @cached_property
    def deeds(self) -> list[Deed]:
        if not self.encounter:
            return []
        return list(Deed.objects.filter(encounter=self.encounter, round=max(self.encounter.round, 1)))

    @cached_property
    def effects(self) -> list[Effect]:
        return list(Effect.objects.filter(Q(party=self.party) | Q(creature__in=self.creatures)))

    @cached_property
    def items(self) -> list[Item]:
        return list(Item.objects.filter(creature__in=self.members))

    @cached_property
    def remarks(self) -> list[Remark]:
        return list(Remark.objects.filter(creature__party=self.party))

    @cached_property
    def calls(self) -> list[RollCall]:
        return list(RollCall.objects.filter(creature__party=self.party))

    @property
    def members(self) -> list[Creature]:
        """In marching order."""
        return sorted((each for each in self.creatures if each.party_id), key=attrgetter("position"))

    @property
    def present(self) -> list[Creature]:
        return [each for each in self.members if each.is_present]

    @property
    def foes(self) -> list[Creature]:
        return [each for each in self.creatures if each.side_id]

    @property
    def players(self) -> set[UUID]:
        """The seats that have a character in this party."""
        return {each.character.seat_id for each in self.members if each.is_character and each.character.seat_id}

    def creature(self, wanted: UUID) -> Creature:
        return next(each for each in self.creatures if each.id == wanted)

    def effects_on(self, creature: Creature) -> list[Effect]:
        return [effect for effect in self.effects if effect.creature_id == creature.id]

    def items_of(self, creature: Creature) -> list[Item]:
        return self._items_by_holder[creature.id]

    @cached_property
    def _items_by_holder(self) -> dict[UUID | None, list[Item]]:
        held = defaultdict(list)
        for item in self.items:
            held[item.creature_id].append(item)
        return held

    def time_of(self, creature: Creature | None) -> int:
        return self.now if creature is None or creature.own_clock is None else creature.own_clock

    @property
    def known_encounter(self) -> Encounter | None:
        """The encounter, once players know that there is one."""
        return self.encounter if any(side.revealed and not side.is_party for side in self.sides) else None

    @property
    def is_partys_go(self) -> bool:
        acting_on = self.encounter.acting_on if self.encounter else None
        return acting_on is not None and any(side.is_party and side.initiative == acting_on for side in self.sides)

    def encounter_for(self, seat: Seat) -> Encounter | None:
        return self.encounter if seat.is_referee else self.known_encounter

    def mode_for(self, seat: Seat) -> Mode:
        if encounter := self.encounter_for(seat):
            return Mode.COMBAT if encounter.round else Mode.ENCOUNTER
        return Mode.DUNGEON if self.delve else Mode.FREE

    def moment_for(self, seat: Seat) -> str:
        """Names the turn or step as this seat sees it. A page sends it back, to show that it was current."""
        encounter = self.encounter_for(seat)
        if encounter is None:
            return str(self.now)
        if not encounter.round and not seat.is_referee:
            return f"{self.now}.met"
        step = "" if encounter.acting_on and not (seat.is_referee or self.is_partys_go) else encounter.step
        return f"{self.now}.{encounter.round}.{encounter.acting_on or 0}.{step}"

    def add(self, row: Row) -> Row:
        return self.add_all([row])[0]

    def add_all(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Stores new rows of one model, and keeps the loaded lists true."""
        if rows:
            loaded = self._list_of(rows[0])
            for row in rows:
                row.campaign = self.campaign
            save_all(rows)
            loaded.extend(rows)
        return rows

    def remove(self, row: GameModel) -> None:
        self._list_of(row).remove(row)
        row.delete()

    def forget(self, *models: type[GameModel]) -> None:
        """Drops loaded lists that a change of round or encounter has outdated."""
        for model in models:
            self.__dict__.pop(_LISTS[model], None)

    def forget_everyone(self) -> None:
        self.forget(*_LISTS)
        self.__dict__.pop("_items_by_holder", None)

    def _list_of(self, row: GameModel) -> list[Any]:
        self.__dict__.pop("_items_by_holder", None)
        return getattr(self, _LISTS[type(row)]) if type(row) in _LISTS else []
