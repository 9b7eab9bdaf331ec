"""Who works for whom."""

from django.db import models
from django.db.models import F, Q

from campaign.models.base import GameModel
from campaign.models.characters import Character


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
