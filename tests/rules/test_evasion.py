import pytest

from rules.combat.evasion import escape_chance


def percent(fleeing, pursuers, speed=90, woods=False):
    return escape_chance(fleeing=fleeing, pursuers=pursuers, speed=speed, pursuers_speed=90, woods=woods).within


@pytest.mark.parametrize(
    ("sizes", "chances"),
    [
        ((1, 4), {1: 50, 2: 70, 3: 70, 4: 90}),
        ((5, 12), {3: 35, 4: 50, 8: 50, 9: 70}),
        ((13, 24), {6: 25, 7: 35, 16: 35, 17: 50}),
        ((25, 400), {10: 10, 11: 25, 30: 25, 31: 35}),
    ],
)
def test_the_edges_of_every_cell(sizes, chances):
    for fleeing in sizes:
        assert {pursuers: percent(fleeing, pursuers) for pursuers in chances} == chances


def test_twice_the_speed_or_thick_woods_shift_it_by_25_and_it_is_never_below_5():
    assert [percent(1, 1, speed) for speed in (45, 46, 179, 180)] == [25, 50, 50, 75]
    assert (percent(1, 1, woods=True), percent(25, 1, 45), percent(1, 4, 180)) == (75, 5, 100)
