"""The reference page. Expected rows are those of the house texts, and of B/X for Classic."""

import re
from html import unescape

import pytest

ANCHORS = [
    *("basic-rule", "abilities", "ability-checks", "opposed-checks", "skill-checks", "percentage-checks"),
    *("circumstances", "saving-throws", "surprise", "reactions", "initiative", "morale", "turning", "intelligence"),
    *("combat-sequence", "attacks", "attack-modifiers", "damage", "basic-procedure", "dungeon-turn"),
    *("encounter-turn", "round", "light-and-rest", "dice-language"),
]


def rows(client, system, anchor):
    text = unescape(client.get("/rules/", {"system": system}).text)
    section = re.search(rf'<section id="{anchor}".*?</section>', text, re.S)[0]
    return ["|".join(re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row)) for row in re.findall(r"<tr>.*?</tr>", section)]


@pytest.mark.parametrize("system", ["target-numbers", "classic", "nonsense"])
def test_the_contents_lead_to_the_same_anchors_in_each_system(client, system):
    text = client.get("/rules/", {"system": system}).text
    assert re.findall(r'<section id="([^"]+)"', text) == re.findall(r'<li><a href="#([^"]+)"', text) == ANCHORS
    assert "Old-School Essentials" in text
    assert " style=" not in text


def test_the_two_pages_link_to_places_that_exist(client):
    kinds = set(re.findall(r'href="\?roll=([a-z-]+)', client.get("/rules/roller/").text))
    assert set(re.findall(r"roller/\?roll=([a-z-]+)", client.get("/rules/").text)) <= kinds
    for kind in kinds:
        text = client.get("/rules/roller/", {"roll": kind}).text
        assert re.search(r'href="/rules/\?system=[a-z-]+#([a-z-]+)"', text)[1] in ANCHORS


@pytest.mark.parametrize(
    ("anchor", "expected"),
    [
        ("abilities", ["1|−4", "22–23|+5"]),
        ("ability-checks", ["1|19+|10%", "13–15|14+|35%"]),
        ("skill-checks", ["1-in-6|17+|20%", "6-in-6|1+|100%"]),
        ("percentage-checks", ["0–4%|20+|5%", "50–54%|10+|55%", "95–100%|1+|100%"]),
        ("saving-throws", ["0|14|15|16|17|18", "9–12|6|7|10|11|9", "Dwarf|+4|+4|+4|+2|+4"]),
        ("surprise", ["2-in-6 (usual)|1–6|30%"]),
        ("morale", ["2|20+|5%", "7|12+|45%"]),
        ("turning", ["Skeleton|1|9|22", "Vampire|7+|34|43", "11+|+40", "3–5|4|15%", "1|9+|16+|19+|–"]),
        ("intelligence", ["0–1|Non-intelligent", "24+|Godlike"]),
        ("attacks", ["No armour|9|10+|55%", "Fighter|13–15|+9"]),
        ("attack-modifiers", ["Backstab|+4|", "Complete cover|misses|", "Magic weapon +2|+2|+2"]),
        ("damage", ["1|Unarmed", "1d10|Pole arm, two-handed sword"]),
    ],
)
def test_target_number_rows(client, anchor, expected):
    assert set(expected) <= set(rows(client, "target-numbers", anchor))


@pytest.mark.parametrize(
    ("anchor", "expected"),
    [
        ("ability-checks", "13|≤13|65%"),
        ("skill-checks", "2-in-6|≤2|33.3%"),
        ("surprise", "2-in-6 (usual)|1–2|33.3%"),
        ("attacks", "Dwarf|1–3|19"),
        ("morale", "7|≤7|58.3%"),
        ("turning", "4|D|T|T|7+"),
    ],
)
def test_classic_rows(client, anchor, expected):
    assert expected in rows(client, "classic", anchor)


def test_nine_advantages_and_nine_hindrances(client):
    assert len([row for row in rows(client, "target-numbers", "circumstances") if row != "Name|When"]) == 18
