"""Items, coins included."""

from django.db import models
from django.db.models import Q

from campaign.models.base import GameModel
from campaign.models.creatures import Creature
from rules.equipment import EQUIPMENT, Gear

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
