import pytest

from tests.actions.play import BOTH_SYSTEMS


@pytest.fixture
def brann(game):
    """The first player's level 1 fighter: 8 hp, AC 9, a sword and six torches."""
    return game.character("Brann", game.player)


@pytest.fixture
def wren(game):
    """The second player's level 1 thief, with a dagger and nothing else."""
    return game.character("Wren", game.second_player, calling="human:thief", hp=4, kit={"dagger": 1})


@pytest.fixture(params=BOTH_SYSTEMS)
def system(request, game):
    game.arrange(game.campaign, dice_system=request.param)
    return request.param
