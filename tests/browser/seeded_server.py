"""Runs Turnkeeper as `manage.py` does, with dice that start afresh from one seed whenever a seat is taken.

So a test meets the same rolls whichever tests ran before it, and no stray wanderer fails it.
"""

import os
import random

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    django.setup()

    from campaign.engine import dice
    from campaign.people import seats
    from campaign.site.cli import manage
    from rules.dice import RandomDice

    seed = int(os.environ["DICE_SEED"])
    chance, take_seat = random.Random(seed), seats.take_seat

    def take_seat_and_start_afresh(*arguments):
        chance.seed(seed)
        return take_seat(*arguments)

    dice.server_dice, seats.take_seat = RandomDice(chance), take_seat_and_start_afresh
    manage()
