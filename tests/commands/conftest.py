import pytest

from gmscreen.rules.base import Refusal
from tests.support import named


@pytest.fixture
def party(game):
    """Ada and Bo against two orcs and their chief, in that turn order."""
    for line in (
        "add Ada pc speed 7 st 12 dx 13 will 11",
        "add Bo ally speed 6",
        'add "Orc 1" speed 5.75 hp 12 ht 12 dr 2',
        'add "Orc 2" speed 5.5 hp 12 ht 12 dr 2',
        'add "Ogre Chief" speed 4 st 20 hp 30',
        "skill ada Stealth 14",
    ):
        game.run(line)
    return game


@pytest.fixture
def run(party):
    """Runs lines divided by semicolons, and gives the last one's facts."""

    def run(lines, selection=()):
        return [party.run(line, selection).facts for line in lines.split("; ")][-1]

    return run


@pytest.fixture
def ids(party):
    return lambda *names: tuple(named(party, name).id for name in names)


@pytest.fixture
def holds(run):
    def holds(lines, expected):
        facts = run(lines)
        assert {key: facts[key] for key in expected} == expected

    return holds


@pytest.fixture
def refused(party):
    """The last of the lines is refused with `word` in its message, and changes nothing."""

    def refused(lines, word, selection=()):
        *earlier, last = lines.split("; ")
        for line in earlier:
            party.run(line)
        before = party.campaign, party.log(1)
        with pytest.raises(Refusal) as refusal:
            party.run(last, selection)
        assert word in str(refusal.value)
        assert (party.campaign, party.log(1)) == before

    return refused
