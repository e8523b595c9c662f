"""Every command, under both editions and any options, in any order."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gmscreen.campaign.players import board
from gmscreen.campaign.records import Campaign
from gmscreen.campaign.register import OPTIONAL_RULES
from gmscreen.campaign.status import badges
from gmscreen.campaign.steps.options import OPTIONS
from gmscreen.commands.grammar import verb_named, verb_names
from gmscreen.commands.slots import Keyed
from gmscreen.commands.words import quoted
from gmscreen.game import Game
from gmscreen.rules.base import Refusal

LEAVING = {"new", "open", "restore", "save-copy", "print", "page", "book"}  # for another file or program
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


def varied(game, random):
    """A verb's example, about others, with other numbers, and with more of the words that it takes."""
    campaign = game.campaign
    verb = verb_named(random.choice(sorted(set(verb_names(campaign)) - LEAVING)))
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


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "strain.gmscreen")
        self.game = Game(self.path, seed=1)

    def attempt(self, line):
        before = self.game.campaign
        try:
            self.game.run(line)
        except Refusal:
            assert self.game.campaign == before, line
        except Exception as fault:
            fault.add_note(line)
            raise

    @initialize(edition=st.sampled_from([4, 4, 3]), random=st.randoms(use_true_random=True))
    def sit_down(self, edition, random):
        self.attempt(f"option edition {edition}")
        for name in OPTIONAL_RULES:
            if random.random() < 0.8:
                self.attempt(f"option {name} on")
        for line in "; ".join((*CAST, f"option dice {random.choice(['app', 'table'])}", "option tl 8")).split(
            "; "
        ):
            self.attempt(line)

    @rule(random=st.randoms(use_true_random=True))
    def play(self, random):
        for _ in range(12):
            self.attempt(varied(self.game, random))

    @rule(
        line=st.sampled_from(
            [
                "start",
                "next",
                "next",
                "end",
                "answer all",
                "rest 2days",
                "undo",
                "redo",
                "reroll",
                "retype =17",
                "phase turn",
            ]
        )
    )
    def move_on(self, line):
        self.attempt(line)

    @rule(name=st.sampled_from(list(OPTIONS)), trait=st.sampled_from(TRAITS), data=st.data())
    def change_the_rules(self, name, trait, data):
        self.attempt(f"option {name} {data.draw(st.sampled_from(list(OPTIONS[name].values)))}")
        self.attempt(f"trait {data.draw(st.sampled_from(['ada', 'orc', 'ogre']))} {trait}")

    @rule()
    def reopen(self):
        before = self.game.campaign
        self.game.close()
        self.game = Game(self.path, seed=2)
        assert self.game.campaign == before

    @invariant()
    def everything_can_be_shown(self):
        campaign = self.game.campaign
        assert len(board(campaign).figures) <= len(campaign.combatants)
        for who in campaign.combatants:
            assert all(badge.text for badge in badges(campaign.rules, who, campaign.scene.clock))
        for line in ("show all", "owed", "recovery all"):
            self.attempt(line)

    def teardown(self):
        self.reopen()
        last, steps = self.game.campaign, 0
        with suppress(Refusal):
            while self.game.run("undo"):
                steps += 1
        assert self.game.campaign == Campaign()
        for _ in range(steps):
            self.game.run("redo")
        assert self.game.campaign == last
        self.game.close()
        self.folder.cleanup()


TestTable = Table.TestCase
TestTable.settings = settings(
    max_examples=int(os.environ.get("GMSCREEN_EVENINGS", "12")),
    stateful_step_count=40,
    suppress_health_check=list(HealthCheck),
)
