"""What the strain tests play: a cast, lines at random, and the situations that chance would not reach."""

import re
from pathlib import Path

from gmscreen.commands.grammar import verb_named, verb_names
from gmscreen.commands.slots import Keyed
from gmscreen.commands.words import quoted
from gmscreen.rules.tables import resource

LEAVING = {"new", "open", "restore"}  # for another campaign
ARRANGING = {"display", "dock", "layout"}  # the window
FILING = {"book", "export-log", "export-roster", "page", "print", "save-copy"}  # which SITUATIONS gives files
CAST = (
    (
        "add Ada pc dx 13 iq 12; add Odo pc; add Orc ht 12 dr 2; "
        "add Orc1; add Orc2 mook; add Ogre st 25 sm 1; add Sniper ally"
    ),
    "add Wolf iq 4; add Hans; weapon all Axe 12 sw+2 cut; weapon ada Broadsword 14 sw+1 cut; set ada block 9",
    (
        "weapon sniper,ada Rifle 14 5d pi acc 4 range 500/3500 rof 10 shots 30 rcl 2; "
        "skill ada Stealth 12; prepare Ambush Orc x2"
    ),
    "element Rifles x3 for Red ts 40 fire wt 1 tl 7; element Pikes x4 for Blue ts 14 wt 1 tl 2 impetuous",
    (
        "element Truck for Red ts 1 motor wt 4 transport 2 tl 7; "
        "element Jets for Red ts 90 air fa wt 8 tl 7 transport 1"
    ),
    (
        "element Guns for Green ts (60) art c3i tl 6; commander ada with Rifles1; "
        "attach odo to Pikes1; battle pitched initiative Red"
    ),
    (
        "speaks ada English native; knack ada Hypnotic Gaze; "
        "niche ada Smuggling; template Elf dx +1; mission Mortar gunner 12 range 900"
    ),
)
TRAITS = (
    "Combat Reflexes",
    "Unliving",
    "High Pain Threshold",
    "Very Fit",
    "Regeneration",
    "Hard to Kill 2",
    "Diffuse",
)
# Each begins by clearing the way, since anything may have gone before. {n} is a fresh number.
SITUATIONS = (
    "heal all; attack ada orc =16; again ada",
    "heal all; attack ada orc grapple =9; skip all defense; posture orc lying; pin ada; break-free orc",
    "heal all; attack odo ogre grapple =9; skip all defense; takedown odo",
    "heal all; mark orc mortally wounded; surgery orc 14; hp orc1 -4; physician orc1 14 tl 8; rest 3days",
    'end; heal ada; skill ada "Breath Control" 12; fp ada -3; rest 1h; breathe ada',
    "heal all; weapon odo Grenade 12 4d cr ex [2d] range 30 thrown; attack odo orc grenade range 9 =12",
    (
        "battle end; element Mob{n}_ x9 for Gold{n} ts 2 tl 2; element Foot{n}_ x2 for Grey{n} ts 90 tl 2; "
        "commander with Mob{n}_9 leadership 14 strategy 14; battle pitched initiative Gold{n} day; "
        "deploy Mob{n}_1..5 eliminated; rally Mob{n}_6; assault Foot{n}_ at Mob{n}_7 force =2; "
        "advance Foot{n}_1"
    ),
    "end; heal all; start; attack ada orc =16; second-wind ada",
    "march as mounted road x3; fire 20 10",
    "heal odo; cast odo Glow 12 cost 1; forget odo Glow",
    "mission Hill{n} gunner 13 range 900 observer 12 at 300; shell Hill{n} =16; correct Hill{n}",
    (
        "battle end; element Cart{n}_ for Teal{n} ts 1 motor wt 4 transport 2 tl 7; "
        "element Men{n}_ for Teal{n} ts 9 wt 1 tl 7; commander with Men{n}_ leadership 12 strategy 12; "
        "battle pitched initiative Teal{n} day; regroup; "
        "board Men{n}_ on Cart{n}_ force; dismount Men{n}_ force"
    ),
    "import troll.txt foe; refresh Troll; portrait ada face.png",
    "house-import weather.csv; house-reset weather",
    "element-import levy.csv for Levy{n}",
    "book B book.pdf; page B380; print screen{n}.pdf roster; export-log log{n}.md; export-roster npcs{n}.csv",
    "save-copy copy{n}.gmscreen",
    "remove all; sample; undo; undo",
)
FILES = {
    "troll.txt": b"Troll\nST 20; DX 11; IQ 7; HT 13\nClub (12): 3d+2 crushing.\n",
    "face.png": resource("icons/die.png"),
    "weather.csv": b"Roll,Weather\n1-4,Fair\n5-6,Rain\n",
    "levy.csv": b"Name,TS,TL\nSpears,3,2\n",
    "book.pdf": b"%PDF-1.4\n",
}


def lay_out_files():
    for name, content in FILES.items():
        Path(name).write_bytes(content)


def setting_up(edition, rules, dice):
    lines = (f"option edition {edition}", *(f"option {name} on" for name in rules), *CAST)
    return "; ".join((*lines, f"option dice {dice}", "option tl 8")).split("; ")


def varied(game, random):
    """A verb's example, about others, with other numbers, and with more of the words that it takes."""
    campaign = game.campaign
    verb = verb_named(random.choice(sorted(set(verb_names(campaign)) - LEAVING - FILING)))
    names = [quoted(who.name, True) for who in campaign.combatants] or ["all"]

    def other(word):
        if word in ("ada", "orc", "orc1", "orc2", "ogre", "odo", "pcs", "foes") and random.random() < 0.4:
            return random.choice([*names, "all", "foes"])
        return re.sub(
            r"\d+",
            lambda n: str(random.choice([0, 1, 3, 7, 18, 60])) if random.random() < 0.2 else n[0],
            word,
        )

    words = [other(word) for word in (verb.example_in(campaign) or verb.name).split()]
    for slot in random.sample(list(verb.slots.values()), min(random.choice([0, 0, 1, 2]), len(verb.slots))):
        for each in (slot, slot.value) if isinstance(slot, Keyed) else (slot,):
            words.append(quoted(random.choice([*each.choices(campaign)] or ["2"])))
    return " ".join(words)
