"""Helpers that drive a game by typed lines and read its state back."""

import subprocess
import sys
from itertools import product

from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character, Sheet, Trait
from gmscreen.rules.editions import ruleset

FOURTH = ruleset(4)
THROWS = [sum(throw) for throw in product(range(1, 7), repeat=3)]  # every way that 3d can fall


def play(game, *scripts):
    """Run each line, `; ` dividing a script into lines, and give the facts of the last, if there is one."""
    lines = [line for script in scripts for line in script.split("; ") if line]
    return [game.run(line).facts for line in lines][-1] if lines else None


def named(game, name):
    return next(who for who in game.campaign.combatants if who.name == name)


def show(game, who="orc"):
    return game.run(f"show {who}").facts


def conditions(game, who="orc"):
    return set(show(game, who)["conditions"])


def owed(game, who="orc"):
    """Oldest first: `knockdown 10`, or the kind alone for a roll with no target."""
    rolls = show(game, who)["owed"]
    return [roll["kind"] if roll["target"] is None else f"{roll['kind']} {roll['target']}" for roll in rolls]


def picked(facts, like):
    """Those of `facts` that `like` names, to compare with it."""
    return {key: facts.get(key) for key in like}


def state(game, like, who="orc"):
    """As `picked`, from `show`, with `conditions` and `owed` as the helpers above give them."""
    return picked(show(game, who) | {"conditions": conditions(game, who), "owed": owed(game, who)}, like)


def defense_scores(game, words="", who="orc"):
    """Dodge, Parry and Block, with None for one that is barred."""
    found = []
    for kind in ("dodge", "parry", "block"):
        try:
            found.append(play(game, f"defend {who} {kind} {words} =7")["target"])
        except Refusal:
            found.append(None)
        else:
            play(game, "undo")
    return tuple(found)


def outlast(game, seconds, condition, who="orc"):
    """Wait `seconds`, checking that until the last of them `condition` holds and no roll falls due."""
    if seconds > 1:
        play(game, f"wait {seconds - 1}s")
    assert condition in conditions(game, who), f"{condition} ended early"
    assert owed(game, who) == [], f"a roll fell due early: {owed(game, who)}"
    play(game, "wait 1s")


def character(*traits, hp_lost=0, fp_lost=0, **stats):
    """A trait is a name, or a name and a level."""
    held = tuple(Trait(trait) if isinstance(trait, str) else Trait(*trait) for trait in traits)
    return Character(sheet=Sheet(traits=held, **stats), hp_lost=hp_lost, fp_lost=fp_lost)


def run_fresh(*statements):
    """What they print in a new interpreter, which has loaded only `Game`."""
    code = "\n".join(("from gmscreen.game import Game", *statements))
    return subprocess.check_output([sys.executable, "-c", code], text=True)


def loaded_by(*lines, refused=None):
    """The modules that playing `lines` loads, and then the line that is `refused`."""
    statements = ["import sys", "game = Game(seed=1)", *(f"game.run({line!r})" for line in lines)]
    if refused:
        statements += [
            "from gmscreen.rules.base import Refusal",
            f"try: game.run({refused!r})",
            "except Refusal: pass",
        ]
    return run_fresh(*statements, "print(*sys.modules)").split()
