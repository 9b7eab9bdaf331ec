import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import rules
from tests.rules.helpers import SAVES, UNDEAD, spread

ANSWERS = [
    ("ability_modifier", {"score": 18}, 3),
    ("ability_target", {"score": 18}, 12),
    ("skill_target", {"x_in_6": 2}, 13),
    ("percent_target", {"percent": 87}, 3),
    ("save_target", {"character_class": "magic-user", "level": 6, "save": "spells"}, 12),
    ("species_save_bonus", {"species": "dwarf", "save": "breath"}, 2),
    ("attack_bonus", {"character_class": "normal-human", "level": 0}, 0),
    ("armour_target", {"ac": -2}, 21),
    ("morale_target", {"score": 7}, 12),
    ("is_surprised", {"face": 6}, True),
    ("reaction", {"total": 25}, "friendly"),
    ("intelligence_rating", {"score": 10}, "average"),
    ("turning_outcome", {"cleric_level": 4, "face": 10, "undead": "skeleton"}, "destroyed"),
    ("turning_hit_dice", {"face": 5}, 4),
    ("movement_rate", {"coins_carried": 401}, 90),
    ("monster_xp", {"hit_dice": "6+1**"}, 950),
    ("odds", {"expression": "d2"}, {1: Fraction(1, 2), 2: Fraction(1, 2)}),
]


@pytest.mark.parametrize(("name", "arguments", "answer"), ANSWERS)
def test_look_ups_take_plain_values(name, arguments, answer):
    assert name in rules.__all__
    assert getattr(rules, name)(**arguments) == getattr(rules, name)(*arguments.values()) == answer


def test_names_are_strings():
    assert list(rules.CharacterClass) == ["cleric", "fighter", "magic-user", "thief", "normal-human"]
    assert list(rules.Species) == ["human", "dwarf", "elf", "halfling"]
    assert list(rules.Reaction) == ["attack", "hostile", "uncertain", "indifferent", "friendly"]
    assert list(rules.Turning) == ["failed", "turned", "destroyed"]
    assert (list(rules.Save), list(rules.Undead)) == (SAVES, UNDEAD)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("skill_target", (0,), "1 to 6, not 0"),
        ("skill_target", (7,), "1 to 6, not 7"),
        ("percent_target", (-1,), "percentage.*not -1"),
        ("save_target", ("bard", 1, "death"), "bard"),
        ("save_target", ("thief", 1, "boredom"), "boredom"),
        ("species_save_bonus", ("gnome", "death"), "gnome"),
        ("morale_target", (1,), "2 to 12, not 1"),
        ("morale_target", (13,), "2 to 12, not 13"),
        ("is_surprised", (0,), "d20.*not 0"),
        ("is_surprised", (21,), "d20.*not 21"),
        ("intelligence_rating", (-1,), "intelligence.*not -1"),
        ("turning_outcome", (0, 10, "zombie"), "level.*not 0"),
        ("turning_outcome", (1, 21, "zombie"), "d20.*not 21"),
        ("turning_outcome", (1, 10, "lich"), "lich"),
        ("turning_hit_dice", (0,), "d20.*not 0"),
        ("turning_hit_dice", (21,), "d20.*not 21"),
        ("movement_rate", (-1,), "load.*-1"),
        ("monster_xp", ("lots",), "lots"),
        ("monster_xp", ("3 1",), "3 1"),
        ("monster_xp", (0,), "not 0"),
        ("odds", ("2d",), "2d"),
    ],
)
def test_a_refusal_names_its_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(rules, name)(*arguments)


def test_movement_rates():
    table = spread("0-400:120 401-600:90 601-800:60 801-1600:30 1601-1700:0")
    assert {coins: rules.movement_rate(coins) for coins in table} == table


def test_monster_xp():
    whole = spread(
        "1:10,3 2:20,5 3:35,15 4:75,50 5:175,125 6:275,225 7:450,400 8:650,550 9-10:900,700 11-12:1100,800 "
        "13-16:1350,950 17-20:2000,1150 21:2500,2000 22:2750,2250 30:4750,4250"
    )
    plus = whole | spread("1:15,4 2:25,10 3:50,25 4:125,75 5:225,175 6:350,300")
    rows = {str(dice): row for dice, row in whole.items()} | {f"{dice}+2": row for dice, row in plus.items()}
    for written, row in (rows | dict.fromkeys(("1/2", "½", "1hp", "1 hp", "1-1", "1 − 1"), "5,1")).items():
        base, each = map(int, row.split(","))
        assert (rules.monster_xp(written), rules.monster_xp(f"{written}**")) == (base, base + 2 * each)
    assert rules.monster_xp(4) == 75


def test_the_rules_need_no_django():
    script = "import sys, rules; print(rules.ability_target(13), 'django' in sys.modules)"
    root = Path(rules.__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["14", "False"]
