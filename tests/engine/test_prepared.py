"""A prepared query gives just what Django's own does."""

import pytest
from django.apps import apps

from campaign import sample
from campaign.models import Creature, GameModel, LogEntry, User, reading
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


def test_what_is_done_to_a_row_does_not_reach_the_next_reading(game):
    sheets = prepared(lambda name: Creature.objects.filter(name=name).select_related("character"))
    [first] = sheets("Aldo")
    spoken = list(first.character.languages)
    first.hp, first.character.level = 1, 9
    first.character.languages.append("Gibberish")
    [second] = sheets("Aldo")
    assert (second.hp, second.character.level, second.character.languages) == (8, 1, spoken)


def test_only_so_many_rows_are_remembered(game, monkeypatch):
    monkeypatch.setattr(reading, "MOST_BYTES", 1)
    names = prepared(lambda hp: Creature.objects.filter(hp=hp).values_list("name").order_by("name"))
    assert names(8) == [("Aldo",), ("Mira",)]
    assert len(reading._remembered) == 1


def test_tuples_cannot_hold_what_could_be_changed(db):
    with pytest.raises(TypeError, match="cannot hold JSON"):
        prepared(lambda act: LogEntry.objects.filter(act=act).values_list("rolls"))(None)
