"""Holds players to the modifiers that are theirs to pick."""

from campaign.derived.checks import Picks
from campaign.engine.act import Act
from campaign.models import Creature
from rules.combat.situation import FOR_PLAYERS_TO_SAY, Fact
from rules.names import CharacterClass


def hold_to_picks(act: Act, roller: Creature, picks: Picks) -> None:
    if Fact.BACKSTAB in picks.get("facts", ()):
        is_thief = roller.is_character and roller.character.hero.is_a(CharacterClass.THIEF)
        act.hold_to(is_thief, "Only a thief can backstab.")
    if act.seat.is_referee:
        return
    picked = picks.get("factors") or picks.get("plain") or picks.get("facts")
    act.hold_to(act.campaign.players_pick_factors or not picked, "In this campaign the referee sets all modifiers.")
    for fact in map(Fact, picks.get("facts", ())):
        act.hold_to(fact in FOR_PLAYERS_TO_SAY, f"“{fact.label}” applies by itself when it is so.")
    plain_allowed = not (act.table.system.uses_factors and picks.get("plain"))
    act.hold_to(plain_allowed, "Pick an advantage or a hindrance. Only the referee gives a plain modifier.")
