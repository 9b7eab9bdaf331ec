"""The roller, as someone with no JavaScript uses it. Expected figures are those of the house texts."""

import re
from html import unescape

import pytest

ROLLER = "/rules/roller/"
KINDS = [
    *("dice", "ability", "opposed", "chance", "save", "attack", "monster-save", "monster-attack", "surprise"),
    *("initiative", "reaction", "morale", "loyalty", "turning", "intelligence"),
]
SYSTEMS = ["target-numbers", "classic"]
DWARF = "roll=attack&who=dwarf:fighter&strength=13&weapon=mace.melee&ac=6"
SMOKY = "roll=ability&score=13&tools=on&help=on&surroundings=on&why_surroundings=Smoke&pressure=on&why_pressure=smoke"
SLINGER = "roll=attack&who=halfling:fighter&dexterity=16&weapon=sling.missile&range=short-range&cover=cover-2&ac=7"


def page(client, query):
    response = client.get(f"{ROLLER}?{query}", follow=True)
    assert response.status_code == 200
    return unescape(response.text)


def marked(text, name):
    return re.findall(rf'<p class="{name}">(.*?)</p>', text)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_shows_odds_first_and_then_rolls(client, kind, system):
    before = page(client, f"roll={kind}&system={system}")
    assert marked(before, "headline")
    assert not marked(before, "verdict") + marked(before, "refusal")
    assert re.search(r'aria-current="page">\w', before)
    assert bool(marked(page(client, f"roll={kind}&system={system}&go=1"), "verdict")) == (kind != "intelligence")


@pytest.mark.parametrize(
    ("query", "headline"),
    [
        ("dice=3d6x10", "3d6×10 · average 105"),
        ("roll=ability&score=13", "Needs 14+ on 1d20 · 35%"),
        ("roll=ability&score=13&dark=on", "Needs 17+ on 1d20 · 20%"),
        ("roll=ability&score=13&system=classic", "Needs ≤13 on 1d20 · 65%"),
        ("roll=ability&score=13&system=classic&plain=2", "Needs ≤15 on 1d20 · 75%"),
        (SMOKY, "Needs 11+ on 1d20 · 50%"),
        (f"{SMOKY}&step=2", "Needs 12+ on 1d20 · 45%"),
        ("roll=chance&chance=2-in-6", "Needs 13+ on 1d20 · 40%"),
        ("roll=chance&chance=87%25", "Needs 3+ on 1d20 · 90%"),
        ("roll=chance&chance=3-in-8&system=classic", "Needs ≤3 on 1d8 · 37.5%"),
        ("roll=save&who=dwarf:fighter&wisdom=13&save=wands", "Needs 8+ on 1d20 · 65%"),
        ("roll=save&who=dwarf:fighter&wisdom=13&save=death", "Needs 8+ on 1d20 · 65%"),
        ("roll=save&who=dwarf:fighter&wisdom=13&save=death&magical=on", "Needs 7+ on 1d20 · 70%"),
        ("roll=save&who=human:normal-human&save=spells", "Needs 18+ on 1d20 · 15%"),
        (DWARF, "Needs 11+ on 1d20 · 50%"),
        (f"{DWARF}&system=classic", "Needs 12+ on 1d20 · 45%"),
        (f"{DWARF}&blighted=on&blight=1", "Needs 10+ on 1d20 · 55%"),
        (f"{DWARF}&cover=full-cover", "No roll: miss"),
        (f"{DWARF}&paralysed=on", "No roll: hit"),
        (f"{SLINGER}&blessed=on", "Needs 8+ on 1d20 · 65%"),
        ("roll=monster-attack&hit_dice=4%2B1&ac=4", "Needs 11+ on 1d20 · 50%"),
        ("roll=surprise", "Needs 7+ on 1d20 · 70%"),
        ("roll=loyalty&charisma=16", "Needs 10+ on 1d20 · 55%"),
        ("roll=turning", "1d20 · 60% to affect any"),
        ("roll=intelligence&score=30", "Godlike"),
    ],
)
def test_the_odds(client, query, headline):
    assert marked(page(client, query), "headline")[0] == headline


@pytest.mark.parametrize(
    ("query", "faces", "verdict"),
    [
        ("dice=3d6x10gp", "1, 2, 3", "60 gp"),
        ("roll=ability&score=13", "14", "Success"),
        ("roll=ability&score=13", "13", "Failure"),
        ("roll=opposed&score=13", "12 13 5 4", "You win"),
        (DWARF, "11 3", "Hit for 4 damage"),
        (DWARF, "10 3", "Miss"),
        ("roll=attack&who=human:thief&backstab=on", "6 3", "Hit for 6 damage"),
        ("roll=surprise", "6", "Surprised"),
        ("roll=initiative", "9 9", "Both act at once"),
        ("roll=initiative", "3 18", "The foes go first"),
        ("roll=morale", "12", "Holds"),
        ("roll=morale", "11", "Breaks"),
        ("roll=reaction&charisma=3", "2", "They attack at once."),
        ("roll=turning&level=2&skeleton=3&zombie=2", "12 7", "3 skeletons turned and 1 zombie turned"),
        ("roll=turning", "8", "No undead are turned"),
    ],
)
def test_real_dice(client, query, faces, verdict):
    text = page(client, f"{query}&faces={faces}&go=1")
    assert marked(text, "verdict") == [verdict]
    assert '<span class="tag">real dice</span>' in text


def test_reloading_does_not_roll_again(client):
    address = client.get(ROLLER, {"dice": "100d100", "go": "1"}).url
    assert len({marked(client.get(address).text, "verdict")[0] for _ in range(3)}) == 1


def test_the_server_rolls_the_damage_that_was_not_typed(client):
    assert re.fullmatch("Hit for [2-7] damage", marked(page(client, f"{DWARF}&faces=20&go=1"), "verdict")[0])


@pytest.mark.parametrize(
    ("kind", "name", "typed", "cause"),
    [
        ("dice", "dice", "2d6 banana", "banana"),
        ("dice", "dice", "1001d6", "1,000 dice"),
        ("ability", "faces", "21", "1 to 20, not 21"),
        ("ability", "faces", "4 5", "1 face, not 2"),
        ("ability", "score", "strong", "whole number, not “strong”"),
        ("chance", "chance", "2d6", "not a chance"),
        ("save", "level", "16", "1 to 15, not 16"),
        ("morale", "score", "13", "2 to 12, not 13"),
        ("monster-attack", "hit_dice", "lots", "not Hit Dice"),
        ("turning", "skeleton", "0", "at least one kind"),
    ],
)
@pytest.mark.parametrize("system", SYSTEMS)
def test_bad_input_is_named_and_kept(client, system, kind, name, typed, cause):
    text = page(client, f"roll={kind}&system={system}&{name}={typed}&go=1")
    assert cause in marked(text, "refusal")[0]
    assert f'name="{name}" value="{typed}"' in text
    assert not marked(text, "verdict")


@pytest.mark.parametrize("kind", KINDS)
def test_nonsense_in_every_box_is_answered(client, kind):
    names = set(re.findall(r'<(?:input|select)[^>]* name="([^"]+)"', page(client, f"roll={kind}"))) - {"roll"}
    for nonsense in ("", "0", "-1", "99", "<b>x", "9" * 5000, "\0"):
        response = client.get(ROLLER, dict.fromkeys([*names, "rolled"], nonsense) | {"roll": kind})
        assert response.status_code == 200
        assert "<b>x" not in response.text


def test_only_a_thief_backstabs(client):
    assert marked(page(client, "roll=attack&backstab=on"), "refusal") == ["Only a thief can backstab."]


def test_a_wide_spread_makes_a_small_page(client):
    text = page(client, "dice=10d1000")
    assert "average 5005" in text
    assert len(text) < 40_000


def test_dice_with_too_many_outcomes_say_so_and_still_roll(client):
    text = page(client, "dice=1000d1000&go=1")
    assert "too many outcomes" in text
    assert marked(text, "verdict")
