"""A table that loads one character's things before anyone else's."""

import pytest

from campaign.models import Item
from tests.combat.helpers import fight


@pytest.fixture
def archer(game):
    return game.character("Archer", kit={"arrows": 5})


def test_a_first_look_answers_for_its_character_and_the_foes_in_one_query(game, archer, django_assert_num_queries):
    [goblin], table = fight(game), game.table()
    assert table.foes == [goblin]
    with django_assert_num_queries(1):
        table.look_first_at(archer)
        assert [item.quantity for item in table.items_of(archer)] == [5]
        assert table.items_of(goblin) == []


def test_what_was_seen_first_is_the_same_object_once_the_rest_is_loaded(game, archer):
    other, table = game.character("Other", kit={"dagger": 1}), game.table()
    table.look_first_at(archer)
    [arrows] = table.items_of(archer)
    assert [item.kind for item in table.items_of(other)] == ["dagger"]
    assert table.items_of(archer)[0] is arrows


def test_a_thing_that_changes_hands_leaves_the_first_look(game, archer):
    other, table = game.character("Other", kit={"dagger": 1}), game.table()
    table.look_first_at(archer)
    game.arrange(table.items_of(archer)[0], creature=other)
    table.forget_who_holds_what()
    assert table.items_of(archer) == []
    assert [item.kind for item in table.items_of(other)] == ["arrows", "dagger"]


def test_forgetting_things_forgets_the_first_look_too(game, archer):
    table = game.table()
    table.look_first_at(archer)
    game.arrange(Item.objects.get(creature=archer), quantity=4)
    table.forget(Item)
    assert [item.quantity for item in table.items_of(archer)] == [4]
