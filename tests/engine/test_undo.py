"""Undo and redo beyond the latest action: what may be taken back, by whom, and what stands in the way."""

import pytest

from campaign.models import Effect, Encounter, JournalEntry
from tests.engine.stage import (
    DUNGEON,
    HIDDEN,
    TORCH,
    TWO_PARTIES,
    everything,
    game_rows,
    play,
    player,
    referee,
    second_player,
    shown,
    version,
)
from tests.play import edits

pytestmark = pytest.mark.postgres

TURN = referee("next_turn")
FOUR_HOURS = referee("pass_time", rounds="4 hours", manner="busy")
RENAME = referee("edit_creature", creature="@Aldo", **edits(name=("Aldo", "Aldous")))


def hit_points(amount, name="Aldo"):
    return referee("change_hp", creature=f"@{name}", amount=amount)


def refusal(person, action, entry):
    before = everything()
    words = person.is_refused(action, entry=entry)
    assert everything() == before
    return words


def test_an_earlier_action_is_undone_from_its_log_line_and_later_ones_stand(game):
    wound = play(game, hit_points("3"))
    play(game, hit_points("2", "Mira"), RENAME)
    assert f'name="entry" value="{wound.id}"' in game.referee.get("log/").content.decode()
    game.referee.does("undo", entry=wound)
    assert (game.creature("Aldous").hp, game.creature("Mira").hp) == (8, 6)
    assert "undone by Referee Aldo takes 3 damage" in game.player.reads("log/")


def test_undoing_a_turn_puts_back_the_clock_the_torch_and_the_wanderer(game):
    play(game, *TORCH, *DUNGEON, *[TURN] * 5)
    game.arrange(game.campaign, wandering_chance=6)
    before, turn = game_rows(), play(game, TURN)
    assert (game.party.clock, Effect.objects.count(), Encounter.objects.count()) == (360, 0, 1)
    play(game, referee("undo", entry=turn))
    assert game_rows() == before


CONFLICTS = {
    "the same field": ([hit_points("3")], [hit_points("2")], "Aldo takes 2 damage"),
    "the same field, as it was left": ([hit_points("3")], [hit_points("2"), hit_points("+2")], "Aldo regains 2"),
    "a change to a row that would go": (HIDDEN, [hit_points("1", "Goblin 1")], "Goblin 1 takes 1 damage"),
    "a reference to a row that would go": (
        HIDDEN,
        [referee("add_condition", creature="@Goblin 1", name="Slimy")],
        "Goblin 1: Slimy",
    ),
    "a reading of the clock": ([*DUNGEON, TURN], TORCH, "Aldo lights a torch"),
    "time that a light would not have lasted": (
        [*TORCH, player("pause_effect", effect="@effect")],
        [FOUR_HOURS, referee("describe", text="Night falls.")],
        "Time passes: 4 hours",
    ),
}


@pytest.mark.parametrize(("earlier", "later", "blocker"), CONFLICTS.values(), ids=CONFLICTS)
def test_undo_names_the_later_action_in_its_way(game, earlier, later, blocker):
    entry = play(game, *earlier)
    play(game, *later)
    words = refusal(game.referee, "undo", entry)
    assert blocker in words
    assert "Undo that first" in words


REDO_CONFLICTS = {
    "the same field": ([hit_points("3")], [hit_points("2"), RENAME], "Aldo takes 2 damage"),
    "a clock that has moved": (TORCH, [FOUR_HOURS, referee("describe", text="Dusk.")], "Time passes: 4 hours"),
    "a torch lit since": ([FOUR_HOURS], TORCH, "Aldo lights a torch"),
}


@pytest.mark.parametrize(("undone", "later", "blocker"), REDO_CONFLICTS.values(), ids=REDO_CONFLICTS)
def test_redo_names_the_later_action_in_its_way(game, undone, later, blocker):
    entry = play(game, *undone)
    play(game, referee("undo", entry=entry), *later)
    assert blocker in refusal(game.referee, "redo", entry)


def test_redo_names_the_action_that_must_be_redone_before_it(game):
    first, second = play(game, hit_points("3")), play(game, hit_points("2"))
    play(game, referee("undo", entry=second), referee("undo", entry=first))
    words = refusal(game.referee, "redo", second)
    assert "Aldo takes 3 damage" in words
    assert "Redo that first" in words


def button(game, name):
    return getattr(game.referee.get().context["frame"], name)


def test_the_buttons_walk_back_and_forth_through_a_chain(game):
    states = [game_rows()]
    for move in (*DUNGEON, *TORCH, TURN, hit_points("3"), hit_points("2"), TURN):
        play(game, move)
        states.append(game_rows())
    for _ in range(2):
        for name, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
            for state in expected:
                play(game, referee(name, entry=button(game, name).id))
                assert game_rows() == state
            assert button(game, name) is None


def test_the_redo_button_goes_once_something_new_is_done(game):
    play(game, hit_points("3"), referee("undo", entry="@done"))
    assert button(game, "redo").name == "Aldo takes 3 damage."
    play(game, *TORCH)
    assert button(game, "redo") is None


def test_the_undo_button_keeps_to_its_own_party(game):
    ours = play(game, *TWO_PARTIES, hit_points("3"))
    play(game, referee("describe", text="Far away.", party="@other party"))
    assert button(game, "undo").id == ours.id


def test_an_action_is_undone_only_once(game):
    wound = play(game, hit_points("3"))
    assert "redone already" in refusal(game.referee, "redo", wound)
    play(game, referee("undo", entry=wound))
    assert "undone already" in refusal(game.referee, "undo", wound)


def test_undo_does_not_reach_across_a_migration(game):
    wound = play(game, hit_points("3"))
    JournalEntry.objects.update(state="final")
    assert "upgrade" in refusal(game.referee, "undo", wound)


def test_a_player_takes_back_their_own_last_action_whatever_others_did_since(game):
    torch = play(game, *TORCH)
    play(game, second_player("roll_dice", dice="d6"), hit_points("3"))
    game.player.does("undo", entry=torch)
    assert not Effect.objects.exists()


def test_a_player_cannot_take_back_a_roll_or_what_came_before_it(game):
    torch, roll = play(game, *TORCH), play(game, player("roll_dice", dice="d6"))
    assert game.player.get().context["frame"].undo is None
    for entry in (roll, torch):
        assert "only your own last action" in refusal(game.player, "undo", entry)


def test_a_player_is_not_told_what_stands_in_their_way(game):
    question = play(game, player("speak", creature="@Aldo", kind="question", text="Is it locked?"))
    play(game, referee("resolve", remark="@remark", text="It is."))
    assert "something done since" in refusal(game.player, "undo", question)


@pytest.mark.parametrize(
    "secret", [referee("set_distance", feet=40), hit_points("1", "Goblin 1")], ids=lambda move: move.action
)
def test_players_are_told_when_undo_changes_what_has_since_been_revealed(game, secret):
    entry = play(game, *HIDDEN, secret)
    play(game, referee("reveal"))
    before = version(game.player)
    play(game, referee("undo", entry=entry))
    assert version(game.player) > before


def test_undo_tells_the_party_it_concerns_whichever_page_it_came_from(game):
    theirs = play(game, *TWO_PARTIES, referee("describe", text="Far away.", party="@other party"))
    ours, before = shown(game.player.get()), version(game.second_player)
    play(game, referee("undo", entry=theirs))
    assert version(game.second_player) > before
    assert shown(game.player.get()) == ours


def test_undo_tells_someone_who_has_joined_the_party_since(game):
    scene = play(game, *TWO_PARTIES, referee("describe", text="A low door."))
    play(game, referee("move_here", creature="@Mira"))
    before = version(game.second_player)
    play(game, referee("undo", entry=scene, party="@other party"))
    assert version(game.second_player) > before


def test_a_party_can_be_unmade_from_its_own_page(game):
    before = game_rows()
    play(game, referee("form_party", name="The others"), referee("undo", entry="@done", party="@other party"))
    assert game_rows() == before
