import pytest

from gmscreen.rules.success import Modifier
from tests.support import FOURTH, character


@pytest.mark.parametrize(
    ("trait", "knockdown", "death", "consciousness", "exhaustion"),
    [
        ("", 11, 11, 11, 13),
        ("High Pain Threshold", 14, 11, 11, 13),
        ("Low Pain Threshold", 7, 11, 11, 13),
        (("Hard to Kill", 2), 11, 13, 11, 13),
        (("Easy to Kill", 3), 11, 8, 11, 13),
        (("Hard to Subdue", 2), 11, 11, 13, 13),
        ("Fit", 12, 12, 12, 13),
        ("Very Fit", 13, 13, 13, 13),
        ("Unfit", 10, 10, 10, 13),
        ("Very Unfit", 9, 9, 9, 13),
    ],
)
def test_traits_in_health_rolls(trait, knockdown, death, consciousness, exhaustion):
    who = character(trait, ht=11, will=13)
    kinds = ("knockdown", "death", "consciousness", "exhaustion")
    scores = [FOURTH.health_target(who, kind).score for kind in kinds]
    assert scores == [knockdown, death, consciousness, exhaustion]


@pytest.mark.parametrize(("hp", "score"), [(0, 10), (-11, 10), (-12, 9), (-23, 9), (-24, 8), (-59, 6)])
def test_each_full_multiple_of_hp_hinders_consciousness_but_not_death(hp, score):
    who = character(hp=12, hp_lost=12 - hp)
    assert FOURTH.health_target(who, "consciousness").score == score
    assert FOURTH.health_target(who, "death").score == 10


@pytest.mark.parametrize(
    ("trait", "will", "modifier", "score"),
    [
        ("", 10, 0, 10),
        ("", 13, 0, 13),
        ("", 14, 0, 13),
        ("", 10, 5, 13),
        ("", 17, -4, 13),
        ("", 17, -5, 12),
        ("Combat Reflexes", 10, 0, 12),
        ("Combat Reflexes", 12, 0, 13),
        ("Combat Paralysis", 10, 0, 8),
        (("Fearlessness", 3), 9, 0, 12),
        (("Fearfulness", 2), 10, 0, 8),
        (("Cowardice", 15), 10, 0, 9),
        (("Cowardice", 12), 10, 0, 8),
        (("Cowardice", 9), 10, 0, 7),
        (("Cowardice", 6), 10, 0, 6),
        (("Cowardice", 3), 10, 0, 7),
        ("Fit", 10, 0, 10),
    ],
)
def test_fright_targets(trait, will, modifier, score):
    assert FOURTH.fright_target(character(trait, will=will), (Modifier(modifier),)).score == score
