"""Accounts, and the links that let people in."""

import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models

from campaign.models.base import LocalModel


class User(AbstractUser, LocalModel):
    """Someone who joined by a link is a guest, with a made-up username, until they choose a password."""

    name = models.CharField(max_length=60)
    is_owner = models.BooleanField(default=False)
    may_start_campaigns = models.BooleanField(default=False)

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class Server(LocalModel):
    """The owner's choices. There is at most one row."""

    open_sign_up = models.BooleanField(default=False)


class Invite(LocalModel):
    """Lets any number of players join. Its token is derived from its id, and is not stored."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="invites")
    expires_at = models.DateTimeField()


class OneTimeLink(LocalModel):
    class Purpose(models.TextChoices):
        OWNER = "owner"
        ACCOUNT = "account"
        SEAT = "seat"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    token_hash = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    seat = models.ForeignKey("Seat", models.CASCADE, null=True, related_name="links")
    expires_at = models.DateTimeField()


class Guess(LocalModel):
    """A link that was tried and led nowhere."""

    address = models.CharField(max_length=45, db_index=True)
    at = models.DateTimeField(auto_now_add=True)
