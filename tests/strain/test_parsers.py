"""Whatever the text, a parser reads it or refuses it. GMSCREEN_EXAMPLES=20000 makes a long run."""

import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.importers.roster import read_roster
from gmscreen.importers.statblock import Block
from gmscreen.importers.tables import read_table
from gmscreen.optional.mass_combat.reading import read_elements
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.dice import parse_dice
from gmscreen.rules.editions import plain

many = settings(max_examples=int(os.environ.get("GMSCREEN_EXAMPLES", "30")))

BLOCKS = [
    """Ditch Hound (45 points)
ST: 12 HP: 14 Speed: 6.25
DX: 13 Will: 11 Move: 8
IQ: 4 Per: 12
HT: 12 FP: N/A SM: -1
Dodge: 9 Parry/Block: 10/9 DR: 3/1* (2 on eyes; Tough Skin), 2 (limbs)
Bite (14): 1d-1(2) cutting + follow-up 1d toxic. Reach C, 1. Parry +1U.
Spit (12): 2d burn ex [1d] or sw+1 imp. Range 10/1,500, Acc 2+1, RoF 3x9, Shots 8+1(3i), Bulk -2, Rcl 2.
Howl (Resisted by Will): Dread.
Traits: Combat Reflexes [15]; Bad Temper (12); DR 2 (Skull only); Reputation -2 (farmers); Extra Legs.
Skills: Stealth (A) DX+1 [4]-14; Guns/TL5 (Rifle)-12.
Spells: Light-13.""",
    """Sergeant Pell
ST 11; DX 12; IQ 10; HT 11/13-15. Speed 5.75; Move/Dodge: 5/5; PD/DR: 1/2; Damage: 1d+1 cr Reach: C
Advantages: Toughness 1 [10]; Alertness +2 [10].
Quirks: Hums [-1].
Languages: French (native)-10.
Skills: Guns (Rifle)-13; Knife-12.
Weapons: Knife: 1d-1 cut, 1d-1 imp; Carbine: 5d+1 cr, SS 12, Acc 8, 1/2D 400, Max 2,100, RoF 1/2,
weight 6.5""",
]
TABLES = [
    "3d,Result,Effect\n3-8,Rain,\n9 to 12,Fog,stunned\n13+,Hail,1d cr",
    "| d6 | Who |\n|---|---|\n| 1-2 | A tinker |\n| 3, 4 | Geese |\n| 5 or more | Nobody |",
    "From\tTo\tFind\n01\t50\tRags\n51\t00\tCoins",
    "≤2. A creak\n3-5) A draft\n6: A door",
]
ROSTERS = [
    "Name,Count,Side,Tags,ST,DX,HP,FP,Speed,SM,DR,Dodge,Body,Sex,Armor,Attacks,Traits,Skills,Spells,Notes\n"
    "Guard,3,foe,town,11,10,12,N/A,5.25,0,2,8,humanoid,m,skull 4; torso vs cr 2*,"
    '"Spear (12): 1d+2 imp. Reach 1, 2; Bow-11, 1d imp, Range 150/200",'
    "Fit; Greed (9),Brawling-12,Light-11,Shy",
    "NPC;Qty;ST;Basic Speed\nMule;2;22;5,5\nTotal;2;;",
]
MUSTERS = [
    "Name,Force,Count,TS,Class,Mobility,WT,TL,Cost,Terrain,Earthworks,Base\n"
    'Pikes,Red,4,4,"(Cv), Terrain (Swamp)",Foot,1,3,$60K,hills,yes,4\n'
    'Carts,Blue,2,(1.5),"T2; Eng",Mtd,4,3,"1,500",open,no,',
    "Unit\tTS\tClasses\nBows\t2\tF Rec",
]
PARSERS = {
    "dice": (parse_dice, ["3d", "2d10 + 4 - 1", "6dx2+3", "17"]),
    "damage": (parse_damage, ["3d+1(2) pi+", "sw+2 cut max 3d+1", "6dx2(0.5) cr ex [2d]", "9(inf) burn"]),
    "4e block": (lambda text: Block(plain(4), text).creature(), BLOCKS),
    "3e block": (lambda text: Block(plain(3), text).creature(), BLOCKS),
    "house table": (read_table, TABLES),
    "4e roster": (lambda text: read_roster(text, plain(4), "foe"), ROSTERS),
    "3e roster": (lambda text: read_roster(text, plain(3), "foe"), ROSTERS),
    "elements": (lambda text: read_elements(text, "Red", 3), MUSTERS),
}
each_parser = pytest.mark.parametrize(("parse", "samples"), PARSERS.values(), ids=PARSERS)

AWKWARD = [
    *"0-+.,;:/*|()[]\"'#%$ \t\r\n\0²½٣∞İı\u017fß\u2028\ud800",
    *("", "00", "-1", "0.0", "1.2.3", "1e9", "nan", "inf", "N/A", "0d", "d0", "9" * 7, "9" * 20, "9" * 400),
]


def pieces(text):
    return re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL)


@st.composite
def mutations(draw, samples):
    """Good input with a few words, numbers or marks swapped, dropped or put in."""
    parts = pieces(draw(st.sampled_from(samples)))
    new = st.sampled_from(AWKWARD) | st.sampled_from(pieces("".join(samples))) | st.text(max_size=3)
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.sampled_from(range(len(parts) + 1)))
        parts[at : at + draw(st.sampled_from([1, 1, 0, 2, 9]))] = [draw(new)]
    return "".join(parts)


def read_or_refused(parse, text):
    try:
        return parse(text) is not None
    except Refusal as refusal:
        return bool(str(refusal))


@each_parser
def test_the_samples_are_good(parse, samples):
    assert all(parse(sample) for sample in samples)


@each_parser
@many
@given(text=st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join))
def test_any_text_is_read_or_refused(parse, samples, text):
    assert read_or_refused(parse, text)


@each_parser
@many
@given(data=st.data())
def test_spoiled_input_is_read_or_refused(parse, samples, data):
    assert read_or_refused(parse, data.draw(mutations(samples)))
