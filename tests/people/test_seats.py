from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.models import Invite, OneTimeLink, Seat
from tests.game import words

YEAR_SECONDS = 365 * 24 * 60 * 60


def manage(game, person, do):
    return game.referee.client.post(f"{game.url}people/{person.seat.id}/", {"do": do})


def test_a_player_joins_with_just_a_name_and_stays_signed_in_for_a_year(game, shown_link):
    path, phone = shown_link(game.referee.get("people/")), Client()
    assert phone.get(path).status_code == 200
    assert phone.get(game.url).status_code == 404

    response = phone.post(path, {"name": "Ana"})
    assert response.cookies["turnkeeper_session"]["max-age"] == YEAR_SECONDS
    assert "Welcome, Ana" in words(phone.get(response.url))
    assert shown_link(game.referee.get("people/")) == path


def test_joining_twice_gives_one_seat(game, shown_link):
    path, phone = shown_link(game.referee.get("people/")), Client()
    phone.post(path, {"name": "Ana"})
    phone.post(path, {"name": "Ana"})
    assert "There is already a" in words(Client().post(path, {"name": "ana"}))
    assert Seat.objects.filter(name__iexact="ana").count() == 1


@pytest.mark.parametrize("ending", ["revoked", "replaced", "expired", "mistyped"])
def test_an_invite_stops_working(game, shown_link, ending):
    path = shown_link(game.referee.get("people/"))
    if ending == "expired":
        Invite.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif ending == "mistyped":
        path = f"{path[:-2]}x/"
    else:
        game.referee.client.post(f"{game.url}people/invite/", {"revoke": "on"} if ending == "revoked" else {})
    assert Client().post(path, {"name": "Ana"}).status_code == 404


def test_links_name_the_public_address_where_the_referee_uses_localhost(game, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    assert "only on this computer" in words(game.referee.client.get(f"{game.url}people/", SERVER_NAME="localhost"))
    settings.PUBLIC_URL = "http://table.example:8000"
    assert (
        "http://table.example:8000/join/" in game.referee.client.get(f"{game.url}people/", SERVER_NAME="localhost").text
    )


def test_a_seat_link_hands_over_the_seat_and_not_the_account(game, shown_link):
    game.character("Brann", game.player)
    path, new_phone = shown_link(manage(game, game.player, "link")), Client()
    assert new_phone.get(path).status_code == 200
    assert game.player.get().status_code == 200

    new_phone.post(path)
    assert "Brann" in words(new_phone.get(game.url))
    assert new_phone.session["_auth_user_id"] != str(game.player.user.id)
    assert game.player.get().status_code == 404
    assert Client().post(path).status_code == 404


@pytest.mark.parametrize("ending", ["revoked", "expired", "removed"])
def test_a_seat_link_stops_working(game, shown_link, ending):
    path = shown_link(manage(game, game.player, "link"))
    if ending == "expired":
        OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        manage(game, game.player, ending.removesuffix("d"))
    assert Client().post(path).status_code == 404


def test_a_seat_link_is_not_spent_on_someone_who_has_a_seat(game, shown_link):
    path = shown_link(manage(game, game.player, "link"))
    assert "already have a seat" in words(game.referee.client.post(path))
    assert Client().post(path).status_code == 302


def test_a_co_referee_comes_by_link_or_by_promotion(game, shown_link):
    game.referee.does("write_note", text="The abbot did it", secret="on")
    laptop = Client()
    laptop.post(shown_link(game.referee.client.post(f"{game.url}people/add/", {"name": "Sam", "role": "referee"})))
    assert "The abbot did it" in words(laptop.get(game.url))

    manage(game, game.player, "referee")
    assert "The abbot did it" in game.player.reads("log/")
    manage(game, game.player, "player")
    assert "The abbot did it" not in game.player.reads("log/")


def test_a_removed_player_is_an_outsider_until_brought_back(game, shown_link):
    game.character("Brann", game.player)
    manage(game, game.player, "remove")
    assert game.player.get().status_code == 404
    assert game.player.send("roll_dice", dice="1d6").status_code == 404
    assert "Brann" in game.referee.reads()

    game.player.client.post(shown_link(manage(game, game.player, "restore")))
    assert "Brann" in game.player.reads()


@pytest.mark.parametrize("do", ["remove", "player"])
def test_a_referee_cannot_unseat_themselves(game, do):
    manage(game, game.referee, do)
    assert "Another referee can" in game.referee.reads("people/")


@pytest.mark.parametrize("path", ["people/", "settings/", "party/", "delete/"])
def test_referees_pages_are_not_for_players(game, path):
    assert [person.get(path).status_code for person in (game.referee, game.player, game.outsider)] == [200, 404, 404]


@pytest.mark.parametrize("path", ["", "log/", "version/"])
def test_outsiders_get_404(game, path):
    assert game.player.get(path).status_code == 200
    assert game.outsider.get(path).status_code == Client().get(game.url + path).status_code == 404


def test_a_sheet_is_for_its_player_and_the_referee(game):
    path = f"characters/{game.character('Brann', game.player).id}/"
    people = (game.referee, game.player, game.second_player)
    assert [person.get(path).status_code for person in people] == [200, 200, 404]


def test_reloading_the_page_of_a_seat_link_keeps_the_link(game, shown_link):
    response = manage(game, game.player, "link")
    path = shown_link(response)
    assert shown_link(response) == path
    assert game.second_player.client.get(response.url).status_code == 404
    assert Client().post(path).status_code == 302
