"""The procedures of play, with light and rest."""

from rules import dungeon, time
from rules.circumstances import Circumstances
from rules.rolls import bonus
from rules.situation import LISTED, Fact
from rules.systems import DiceSystem
from rules.web.reference.parts import Section, Table
from rules.wording import signed

BASIC = (
    "The referee sets the scene, as far as the characters' senses reach.",
    "Players ask about it. The referee answers, or says what it would take to find out.",
    "Each player says what their character does.",
    "The table works out what comes of it, with dice if need be.",
    "That makes a new scene, and play goes round again.",
)
DUNGEON = (
    "The referee checks in secret whether anything wanders by.",
    "The party moves, goes into a room, listens, searches or rests, and hears what comes of it. Meeting something "
    "starts an encounter.",
    "The clock moves on: lights burn down, spells run out and the party tires.",
)
ENCOUNTER = (
    "Surprise and reaction are rolled, where there is any doubt of them.",
    f"The referee fixes the distance. In a dungeon it is {dungeon.DISTANCE} feet.",
    "Every side that kept its wits rolls initiative.",
    "In that order they choose to fight, run, talk or wait.",
)
ROUND = (
    "Anyone who means to cast a spell, or to move while in melee, says so first.",
    "Initiative is rolled for each side.",
    "The side that won goes through the combat sequence.",
    "The other sides do the same, from higher roll to lower.",
)


def sections(system: DiceSystem) -> list[Section]:
    turn = f"Underground, play goes in turns of {time.TURN // time.MINUTE} minutes."
    meeting = (
        "Meeting anyone, friend or foe, interrupts the turn. However brief it is, it uses up the rest of that turn."
    )
    fight = f"A fight goes in rounds of {60 * time.ROUND // time.MINUTE} seconds, {time.TURN} to the turn."
    return [
        Section("basic-procedure", "The basic procedure", ["Every turn and round is a form of this."], steps=BASIC),
        Section("dungeon-turn", "The dungeon turn", [turn], steps=DUNGEON),
        Section("encounter-turn", "The encounter turn", [meeting], steps=ENCOUNTER),
        Section("round", "The round", [fight], steps=ROUND),
        _light_and_rest(system),
    ]


def _light_and_rest(system: DiceSystem) -> Section:
    darkness = signed(bonus(system.circumstance_modifiers(Circumstances(dark=True), ())))
    hindered = "attacks, ability checks and skills that need sight" if system.uses_factors else "attacks"
    weary, healing = LISTED[Fact.WEARY], dungeon.natural_healing("", time.DAY, 1)
    assert healing is not None
    paragraphs = [
        f"Nobody can search or read in the dark. Those without infravision also take {darkness} on {hindered}.",
        f"After {time.length(dungeon.REST_DUE_AFTER)} of exploring, the party is due a turn of rest. Anyone who goes "
        f"{time.length(dungeon.WEARY_AFTER)} without one takes {signed(weary.to_hit)} to hit and "
        f"{signed(weary.damage)} "
        f"to damage until they have it. Each whole day of rest heals {healing.dice} hit points.",
    ]
    rows = [
        (light.label, light.burns // time.TURN, light.burns // time.HOUR, light.uses_up)
        for light in dungeon.LIGHTS.values()
    ]
    tables = [Table("How long a light lasts", ["Light", "Turns", "Hours", "Uses up"], rows)]
    return Section("light-and-rest", "Light and rest", paragraphs, tables)
