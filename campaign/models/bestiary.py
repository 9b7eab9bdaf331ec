"""Monsters' figures."""

from dataclasses import fields
from functools import cached_property

from django.db import models

from campaign.models.base import GameModel
from rules.monsters import StatLine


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
