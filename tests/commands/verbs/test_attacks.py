import pytest

from gmscreen.commands.language import complete
from gmscreen.rules.base import Refusal
from tests.support import named, owed, play, show


@pytest.fixture
def duel(game):
    play(
        game,
        "add Knight speed 6; add Orc x2",
        "weapon knight Sword 14 2d cut; weapon knight Long Spear 12 1d imp; weapon orc1 Axe 12 1d cut",
    )
    return game


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("attack knight orc1", 14),
        ("at knight at orc1", 14),
        ('ATTACK Knight "Orc 1" SWORD', 14),
        ("attack orc1", 14),
        ("attack knight orc1 long spear", 12),
        ("attack knight orc1 longspear vitals", 9),
        ("attack knight orc1 swo", 14),
        ("attack knight orc1 deceptive 1 neck aoa sword +1", 12),
        ("attack knight orc1 +1 sword determined deceptive neck", 12),
        ("attack knight orc1 all out determined left arm", 16),
        ("attack knight orc1 move and attack", 9),
        ("attack knight orc1 rapid strike", 8),
        ("attack orc2 orc1 skill 13", 13),
    ],
)
def test_attack(duel, line, target):
    assert play(duel, "start", f"{line} =7")["target"] == target
    assert owed(duel, "orc1") != []


@pytest.mark.parametrize(
    ("line", "kind", "target"),
    [
        ("defend orc1", "parry", 9),
        ("d orc1 dodge", "dodge", 8),
        ("defend orc1 axe", "parry", 9),
        ("defend orc1 retreat dodge -1", "dodge", 10),
        ("defend orc1 retreat", "dodge", 11),
        ("defend orc1 parry against knight deceptive 2", "parry", 7),
    ],
)
def test_defend(duel, line, kind, target):
    facts = play(duel, f"{line} =7")
    assert (facts["defense"], facts["target"]) == (kind, target)


@pytest.mark.parametrize(
    ("word", "maneuver"),
    [
        ("aoa", "all-out-determined"),
        ("strong", "all-out-strong"),
        ("aod", "all-out-dodge"),
        ("all-out-double-defense", "double-defense"),
        ("nothing", "do-nothing"),
        ("reload", "ready"),
        ("move", "move"),
        ("move and attack", "move-and-attack"),
    ],
)
def test_maneuver_words_for_several(duel, word, maneuver):
    play(duel, f"man orc1,orc2 {word}")
    assert [show(duel, who)["maneuver"] for who in ("orc1", "orc2")] == [maneuver] * 2


@pytest.mark.parametrize(
    ("line", "maneuver"), [("attack orc1 =16", "attack"), ("maneuver evaluate at orc1", "evaluate")]
)
def test_the_selection_acts(duel, line, maneuver):
    duel.run(line, (named(duel, "Knight").id,))
    assert (show(duel, "knight")["maneuver"], show(duel, "orc1")["maneuver"]) == (maneuver, None)


def test_the_selection_defends(duel):
    assert duel.run("defend parry vs knight =7", (named(duel, "Orc 1").id,)).facts["target"] == 9


def test_secret_rolls_for_a_pc(duel):
    assert "roll" in play(duel, "side knight pc; attack knight orc1 secret")


@pytest.mark.parametrize(
    "line",
    [
        "attack",
        "attack orc1",
        "attack knight knight",
        "attack knight orc",
        "attack knight orc1,orc2",
        "attack orc1,orc2 knight",
        "attack knight orc1 axe",
        "attack orc2 knight",
        "attack knight orc1 by",
        "attack knight orc1 by 1001",
        "attack knight orc1 retreat",
        "defend orc1 block",
        "defend orc1 sword",
        "defend orc1 above 4",
        "defend orc1 above below",
        "maneuver knight",
        "scene",
        "scene clear fog 2",
        "scene darkness 11",
        "scene flank",
    ],
)
def test_a_bad_line_changes_nothing(duel, line):
    before = duel.campaign
    with pytest.raises(Refusal):
        play(duel, line)
    assert duel.campaign == before


@pytest.mark.parametrize(
    ("line", "option"),
    [("attack knight orc1 dec", "deceptive"), ("attack knight orc1 sw", "Sword"), ("d orc1 fev", "feverish")],
)
def test_completion(duel, line, option):
    assert option in complete(line, duel.campaign).options
