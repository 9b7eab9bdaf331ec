"""What is kept from one page to the next, and how a page is packed."""

import gzip
import re

import pytest

from tests.engine.stage import play, referee


def forms_in(page):
    """Each form's id, with its hidden fields."""
    found = re.findall(r'<form id="([^"]*)"(.*?)</form>', page.text, re.S)
    return {key: re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside) for key, inside in found}


def test_a_form_that_was_drawn_before_carries_this_pages_envelope(game):
    play(game, referee("meet_monsters", monsters="2 goblins"))
    for page in (game.referee.get(), game.referee.get()):
        boxes = [dict(fields) for key, fields in forms_in(page).items() if key.startswith("change_hp")]
        assert len(boxes) == 4
        assert all(page.context["envelope"].items() <= box.items() for box in boxes)


def test_a_name_cannot_pass_for_the_place_of_an_envelope(game):
    game.referee.does("roll_character", calling="human:fighter", name="<!--envelope-->", level=1)
    assert '<span class="name">&lt;!--envelope--&gt;</span>' in game.referee.get().text


@pytest.mark.parametrize("htmx", [{}, {"HX-Request": "true"}])
def test_pages_and_fragments_are_compressed_to_a_size_that_tells_nothing(game, htmx):
    replies = [game.referee.client.get(game.url, headers=htmx | {"Accept-Encoding": "gzip"}) for _ in range(6)]
    for reply in replies:
        assert "Aldo" in gzip.decompress(reply.content).decode()
        assert (reply["Content-Encoding"], int(reply["Content-Length"])) == ("gzip", len(reply.content))
        assert "Accept-Encoding" in reply["Vary"]
    assert len({len(re.match(b"a*", reply.content[10:])[0]) for reply in replies}) > 1
    assert "Aldo" in game.referee.client.get(game.url, headers=htmx).text
