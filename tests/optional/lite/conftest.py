import pytest

from tests.support import play


@pytest.fixture
def lite(game):
    """A 3rd edition campaign in which every roll waits, and nothing bleeds."""
    play(game, "option dice table; option edition 3; option bleeding off")
    return game
