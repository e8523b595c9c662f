import pytest

from tests.support import play


@pytest.fixture
def war(game):
    """Red has the first turn, once a battle is begun."""
    play(
        game,
        "option mass-combat on",
        "element Rifles x4 for Red ts 80 fire wt 1 tl 7",
        "element Pikes x10 for Blue ts 4 wt 1 tl 2 cost 40,000",
    )
    return game


@pytest.fixture
def battle(war):
    play(war, "battle pitched initiative Red day")
    return war
