"""Anything with hit points, and what it has and suffers."""

from dataclasses import fields
from functools import cached_property

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaign.models.base import GameModel
from rules.classes import Calling, Hero
from rules.equipment import EQUIPMENT, Gear
from rules.monsters import StatLine
from rules.names import Ability, CharacterClass, Species


class StatBlock(GameModel):
    """The campaign's own copy of a stat line, shared by the monsters of one group."""

    name = models.CharField(max_length=80)
    ac = models.SmallIntegerField(null=True)
    hit_dice = models.CharField(max_length=20)
    thac0 = models.SmallIntegerField()
    attacks = models.TextField()
    movement = models.CharField(max_length=80)
    saves = models.JSONField()
    morale = models.SmallIntegerField(null=True)
    xp = models.IntegerField()
    tags = models.JSONField(default=list)
    fixed_hp = models.IntegerField(null=True)
    number_appearing = models.CharField(max_length=20)
    # Players learn a foe's AC by attacking it.
    ac_known = models.BooleanField(default=False)

    @cached_property
    def line(self) -> StatLine:
        figures = {field.name: getattr(self, field.name) for field in fields(StatLine)}
        return StatLine(**figures | {"saves": tuple(self.saves), "tags": tuple(self.tags)})


class Creature(GameModel):
    """A character, monster or mount. It has a stat block, or else a Character."""

    name = models.CharField(max_length=90)
    hp = models.IntegerField()
    max_hp = models.IntegerField()
    stat_block = models.ForeignKey(StatBlock, models.DO_NOTHING, null=True, related_name="+")
    party = models.ForeignKey("Party", models.DO_NOTHING, null=True, related_name="+")
    side = models.ForeignKey("Side", models.DO_NOTHING, null=True, related_name="+")
    position = models.IntegerField(default=0)
    # Someone absent keeps their own time here. Those present follow the party's clock.
    own_clock = models.BigIntegerField(null=True)
    exploring_since = models.BigIntegerField(null=True)
    # The referee's rulings, on top of the derived figures.
    ac_ruling = models.SmallIntegerField(default=0)
    speed_ruling = models.SmallIntegerField(null=True)

    class Meta:
        ordering = ["position", "name", "id"]
        constraints = [models.CheckConstraint(condition=Q(hp__gte=0), name="hp_not_negative")]

    @property
    def is_dead(self) -> bool:
        return self.hp == 0

    @property
    def is_present(self) -> bool:
        return self.own_clock is None

    @property
    def is_character(self) -> bool:
        return self.stat_block_id is None

    @property
    def figures(self) -> Hero | StatLine:
        return self.stat_block.line if self.stat_block else self.character.hero


class Character(GameModel):
    creature = models.OneToOneField(Creature, models.DO_NOTHING, related_name="character")
    seat = models.ForeignKey("Seat", models.DO_NOTHING, null=True, related_name="characters")
    created_at = models.DateTimeField(default=timezone.now)
    species = models.CharField(max_length=20)
    character_class = models.CharField(max_length=20)
    level = models.SmallIntegerField(default=1)
    xp = models.IntegerField(default=0)
    alignment = models.CharField(max_length=10)
    strength = models.SmallIntegerField()
    intelligence = models.SmallIntegerField()
    wisdom = models.SmallIntegerField()
    dexterity = models.SmallIntegerField()
    constitution = models.SmallIntegerField()
    charisma = models.SmallIntegerField()
    hit_die_faces = models.JSONField(default=list)
    languages = models.JSONField(default=list)
    spell_book = models.JSONField(default=list)

    @property
    def hero(self) -> Hero:
        calling = Calling(Species(self.species), CharacterClass(self.character_class))
        return Hero(calling, self.level, {ability: getattr(self, ability) for ability in Ability})


class Retainer(GameModel):
    """The employment of one character by another."""

    character = models.OneToOneField(Character, models.DO_NOTHING, related_name="employment")
    employer = models.ForeignKey(Character, models.DO_NOTHING, related_name="retainers")
    daily_wage_cp = models.IntegerField(default=100)
    share_percent = models.SmallIntegerField(default=50)
    loyalty = models.SmallIntegerField(default=7)
    paid_until = models.BigIntegerField()

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(character=F("employer")), name="not_self_employed")]


ITEM_HOLDERS = ("creature", "container", "party", "place")


def _held_only_by(holder: str) -> Q:
    return Q(**{f"{each}__isnull": each != holder for each in ITEM_HOLDERS})


class Item(GameModel):
    """A stack of like things, coins included. `kind` is a key of the equipment list, or empty."""

    name = models.CharField(max_length=80)
    # What players take it for, while that is not the truth.
    apparent_name = models.CharField(max_length=80, blank=True)
    kind = models.CharField(max_length=40, blank=True)
    quantity = models.IntegerField(default=1)
    in_use = models.BooleanField(default=False)
    creature = models.ForeignKey(Creature, models.DO_NOTHING, null=True, related_name="+")
    container = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    party = models.ForeignKey("Party", models.DO_NOTHING, null=True, related_name="+")
    place = models.ForeignKey("Place", models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(*map(_held_only_by, ITEM_HOLDERS), _connector=Q.OR), name="item_has_one_holder"
            ),
            models.CheckConstraint(condition=Q(quantity__gte=1), name="item_is_something"),
        ]

    @property
    def known_as(self) -> str:
        return self.apparent_name or self.name

    @property
    def gear(self) -> Gear:
        return EQUIPMENT.get(self.kind) or Gear("", self.known_as, "gear")


class Effect(GameModel):
    """Something that lasts, on a creature or a whole party.

    Running, it has `ends_at`; paused, it has `paused_with` rounds left; with neither, it lasts until it is ended.
    """

    class Kind(models.TextChoices):
        LIGHT = "light"
        SPELL = "spell"
        CONDITION = "condition"
        TIMER = "timer"

    kind = models.CharField(max_length=10, choices=Kind)
    # Its key in the rules' lights or conditions, if it is one of those.
    code = models.CharField(max_length=20, blank=True)
    name = models.CharField(max_length=80)
    creature = models.ForeignKey(Creature, models.DO_NOTHING, null=True, related_name="+")
    party = models.ForeignKey("Party", models.DO_NOTHING, null=True, related_name="+")
    duration = models.BigIntegerField(null=True)
    ends_at = models.BigIntegerField(null=True)
    paused_with = models.BigIntegerField(null=True)
    secret = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.CheckConstraint(condition=Q(creature=None) ^ Q(party=None), name="effect_has_one_bearer"),
            models.CheckConstraint(condition=Q(ends_at=None) | Q(paused_with=None), name="effect_runs_or_waits"),
        ]

    @property
    def is_paused(self) -> bool:
        return self.paused_with is not None

    def left(self, now: int) -> int | None:
        return self.paused_with if self.ends_at is None else self.ends_at - now
