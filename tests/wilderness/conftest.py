import pytest

from tests.wilderness.helpers import CHAINMAIL_AND_SWORD


@pytest.fixture
def game(game):
    """Aldo, the player's, moves at 90 feet and carries fourteen rations. Mira, the second player's, is quicker."""
    kit = CHAINMAIL_AND_SWORD | {"standard-ration": 14, "torch": 12, "gp": 40}
    game.character("Aldo", game.player, kit=kit)
    game.character("Mira", game.second_player, calling="human:magic-user", kit={"waterskin": 4})
    return game
