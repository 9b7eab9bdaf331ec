"""Every model is game (undone and exported), history (exported, never undone) or local (neither)."""

from campaign.models.access import Invite, OneTimeLink, Server, User
from campaign.models.base import GameModel, HistoryModel, Journalled, LocalModel
from campaign.models.campaign import Campaign, Seat
from campaign.models.creatures import Character, Creature, Effect, Item, Retainer, StatBlock
from campaign.models.encounters import Deed, Encounter, Side
from campaign.models.journal import Change, JournalEntry, PendingRoll
from campaign.models.log import LogEntry, Mention, Witness
from campaign.models.parties import Party, Remark, RollCall
from campaign.models.places import Delve, DungeonLevel, Knowledge, Place

__all__ = [
    "Campaign",
    "Change",
    "Character",
    "Creature",
    "Deed",
    "Delve",
    "DungeonLevel",
    "Effect",
    "Encounter",
    "GameModel",
    "HistoryModel",
    "Invite",
    "Item",
    "JournalEntry",
    "Journalled",
    "Knowledge",
    "LocalModel",
    "LogEntry",
    "Mention",
    "OneTimeLink",
    "Party",
    "PendingRoll",
    "Place",
    "Remark",
    "Retainer",
    "RollCall",
    "Seat",
    "Server",
    "Side",
    "StatBlock",
    "User",
    "Witness",
]
