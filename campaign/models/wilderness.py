"""A party's travels overland."""

from django.db import models

from campaign.models.base import GameModel


class Journey(GameModel):
    started_at = models.BigIntegerField(default=0)
