import pytest


@pytest.fixture
def game(game):
    """The player runs Aldo, a fighter, and the second player Mira, a magic-user. Each has 8 hp and six torches."""
    game.character("Aldo", game.player)
    game.character("Mira", game.second_player, calling="human:magic-user", kit={"dagger": 1, "torch": 6})
    return game
