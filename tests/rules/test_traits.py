import pytest

from tests.support import FOURTH, character


@pytest.mark.parametrize(
    ("trait", "levels"),
    [
        ("combat reflexes", {"Combat Reflexes": 1}),
        ("HPT", {"High Pain Threshold": 1}),
        ("Hard to Kill", {"Hard to Kill": 1}),
        (("Hard to Kill", 3), {"Hard to Kill": 3}),
        ("Injury Tolerance (Unliving; No Neck)", {"Unliving": 1, "No Neck": 1}),
        ("Injury Tolerance (Damage Reduction /3)", {"Damage Reduction": 3}),
        ("Enhanced Parry (Axe)", {"Enhanced Parry": 1}),
        ("Homogeneous", {"Homogenous": 1, "No Brain": 1, "No Vitals": 1}),
        ("Machine", {"Machine": 1, "Unliving": 1, "No Blood": 1, "Unhealing": 1}),
        ("Extra Legs (6 legs)", {"Extra Legs": 6}),
        ("Cowardice (9)", {"Cowardice": 3}),
        ("Bad Temper", {}),
    ],
)
def test_traits_as_sheets_spell_them(trait, levels):
    assert FOURTH.traits.levels(character(trait).sheet) == levels


@pytest.mark.parametrize(
    ("traits", "damage_type", "times"),
    [
        ([("Vulnerability (Crushing)", 3)], "cr", 3),
        ([("Vulnerability (Crushing)", 3)], "cut", 1),
        (["Vulnerability (Crushing attacks)"], "cr", 2),
        (["Vulnerability (Fire x4)"], "burn", 4),
        (["Vulnerability (Burning)"], "tbb", 2),
        (["Vulnerability (Piercing)"], "pi++", 2),
        (["Vulnerability (Silver)"], "cut", 1),
        ([("Vulnerability (Fire)", 4), ("Vulnerability (Burning)", 2)], "burn", 4),
    ],
)
def test_vulnerability(traits, damage_type, times):
    assert FOURTH.traits.vulnerability(character(*traits).sheet, damage_type) == times
