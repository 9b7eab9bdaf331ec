"""Slows down anyone who tries links at random."""

from datetime import timedelta

from django.utils import timezone

from campaign.models.people import Guess

MOST_GUESSES = 30
REMEMBERED_FOR = timedelta(minutes=15)


def has_tried_too_many(address: str) -> bool:
    return Guess.objects.filter(address=address, at__gt=timezone.now() - REMEMBERED_FOR).count() >= MOST_GUESSES


def note_a_miss(address: str) -> None:
    Guess.objects.filter(at__lte=timezone.now() - REMEMBERED_FOR).delete()
    Guess.objects.create(address=address)
