"""A prepared query gives just what Django's own does."""

import pytest
from django.apps import apps

from campaign import sample
from campaign.models import Creature, GameModel, LogEntry, User
from campaign.models.prepared import prepared

pytestmark = pytest.mark.postgres


def typed(row):
    return [(type(value := getattr(row, field.attname)), value) for field in row._meta.concrete_fields]


def test_every_kind_of_column_is_read_alike(db):
    campaign = sample.build(User.objects.create_user("referee", name="Referee"))[0].campaign_id
    filled = 0
    for model in [LogEntry, *(each for each in apps.get_models() if issubclass(each, GameModel))]:

        def query(key, model=model):
            return model.objects.filter(campaign=key).order_by("id")

        expected = list(map(typed, query(campaign)))
        assert list(map(typed, prepared(query)(campaign))) == expected, model
        filled += bool(expected)
    assert filled > 15


def test_related_rows_come_with_it(game, django_assert_num_queries):
    named = prepared(lambda name: Creature.objects.filter(name=name).select_related("character"))
    with django_assert_num_queries(2):
        assert [named(name)[0].character.seat_id for name in ("Aldo", "Mira")] == [
            game.player.seat.id,
            game.second_player.seat.id,
        ]


def test_it_can_give_tuples(game):
    names = prepared(lambda hp: Creature.objects.filter(hp=hp).values_list("name", "campaign").order_by("name"))
    assert names(8) == [("Aldo", game.campaign.id), ("Mira", game.campaign.id)]
    assert names(9) == []
