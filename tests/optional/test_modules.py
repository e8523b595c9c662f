"""What holds for every optional module."""

import pytest

from gmscreen.campaign.register import PACKAGES
from gmscreen.commands.grammar import VERBS, load_verbs
from gmscreen.reference.library import library
from gmscreen.rules.base import Refusal
from tests.support import loaded_by, play, run_fresh

MODULES = {name: package for name, package in PACKAGES.items() if package.needs not in ("", "lite")}


def test_none_is_loaded_while_it_is_off():
    loaded = loaded_by("sample", "next", "find rifle")
    assert [name for name in MODULES if f"gmscreen.optional.{name}" in loaded] == []


@pytest.mark.parametrize("name", MODULES)
def test_the_register_knows_its_verbs_and_its_tables_come_with_it(game, name):
    package = MODULES[name]
    load_verbs([name])
    assert {verb.name for verb in VERBS.values() if verb.topic == name} == set(package.words)
    with pytest.raises(Refusal, match=f"option {package.needs} on"):
        play(game, package.verbs[0])
    before = set(library(game.campaign))
    play(game, f"option {package.needs} on")
    added = [topic for key, topic in library(game.campaign).items() if key not in before]
    assert {topic.group for topic in added} == {package.title}
    assert all(len(row) == len(topic.headings) for topic in added for row in topic.rows)
    assert all(topic.title in game.run(f"find {topic.title}").text for topic in added)


def test_a_roll_can_be_retyped_and_answered_after_reopening(tmp_path, opened):
    game = opened(tmp_path / "war.gmscreen")
    play(game, "option abstract-wealth on; add Ada pc; buy ada $300 tl 9; fire 28 4 =7")
    game.close()
    printed = run_fresh(
        "from pathlib import Path",
        "game = Game(Path('war.gmscreen'), seed=1)",
        "print(game.run('retype =4').text, game.run('answer ada =9').text)",
    )
    assert "is P, pinned" in printed
    assert "bought" in printed
