"""What holds for every optional module."""

import subprocess
import sys

import pytest

from gmscreen.campaign.register import PACKAGES
from gmscreen.commands.grammar import VERBS, load_verbs
from gmscreen.game import Game
from gmscreen.reference.library import library
from gmscreen.rules.base import Refusal
from tests.support import play

MODULES = {name: package for name, package in PACKAGES.items() if package.needs not in ("", "lite")}


def run_fresh(*lines):
    code = "\n".join(("import sys", "from pathlib import Path", "from gmscreen.game import Game", *lines))
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_none_is_loaded_while_it_is_off():
    loaded = run_fresh(
        "g = Game()", "for line in ('sample', 'next', 'find rifle'): g.run(line)", "print(*sys.modules)"
    )
    assert not [name for name in MODULES if f"optional.{name}" in loaded]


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


def test_a_roll_can_be_retyped_and_answered_after_reopening(tmp_path):
    game = Game(tmp_path / "war.gmscreen")
    play(game, "option abstract-wealth on; add Ada pc; buy ada $300 tl 9; fire 28 4 =7")
    game.close()
    lines = ("g = Game(Path('war.gmscreen'))", "print(g.run('retype =4').text, g.run('answer ada =9').text)")
    printed = run_fresh(*lines)
    assert "is P, pinned" in printed
    assert "bought" in printed
