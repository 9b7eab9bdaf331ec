"""The bestiary as one campaign has it: its own monsters first, and then the standard ones."""

from campaign.models import Campaign
from campaign.models.bestiary import Monster
from rules import monsters
from rules.monsters import StatLine


def own_monsters(campaign: Campaign) -> list[Monster]:
    return list(Monster.objects.filter(campaign=campaign))


def own_lines(campaign: Campaign) -> list[StatLine]:
    return [monster.line for monster in own_monsters(campaign)]


def find(campaign: Campaign, text: str) -> StatLine:
    return monsters.find(text, own_lines(campaign))


def search(campaign: Campaign, text: str) -> list[StatLine]:
    return monsters.search(text, own_lines(campaign))
