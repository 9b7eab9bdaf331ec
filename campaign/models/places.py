"""Places, and a party's visit to a dungeon."""

from django.db import models

from campaign.models.base import GameModel


class Place(GameModel):
    class Kind(models.TextChoices):
        DUNGEON = "dungeon"

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=12, choices=Kind)


class Knowledge(GameModel):
    """A character knows of a place. It goes with them when parties split and merge."""

    character = models.ForeignKey("Character", models.DO_NOTHING, related_name="knowledge")
    place = models.ForeignKey(Place, models.DO_NOTHING, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "place"], name="known_once")]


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
