"""Run inside the server's database, to set the scene for a downtime test."""

from campaign.models import Party, Seat
from campaign.sample.downtime import PARTY
from campaign.sample.script import Script
from rules.dice import RandomDice


def settle_in_town(name, gold):
    """Gives the latest sample's player a level 11 magic-user, in the party that stays in town."""
    party = Party.objects.filter(name=PARTY).last()
    referee, player = Seat.objects.filter(campaign=party.campaign)
    script = Script(referee, party, RandomDice())
    script.play("roll_character", calling="human:magic-user", name=name, level=11, seat=str(player.id))
    script.play("give_coins", creature=str(script.table.members[-1].id), amount=gold, is_haul=False)
