"""A dungeon's levels, and a party's visit to one."""

from django.db import models

from campaign.models.base import GameModel
from campaign.models.places import Place


class DungeonLevel(GameModel):
    """Its wandering figures are empty where the campaign's apply."""

    place = models.ForeignKey(Place, models.DO_NOTHING, related_name="+")
    number = models.SmallIntegerField()
    wandering_chance = models.SmallIntegerField(null=True)
    wandering_interval = models.SmallIntegerField(null=True)
    wandering_table = models.CharField(max_length=10, blank=True)


class Delve(GameModel):
    level = models.ForeignKey(DungeonLevel, models.DO_NOTHING, related_name="+")
    started_at = models.BigIntegerField()
    # Where the party stands has a light of its own.
    lit = models.BooleanField(default=False)
