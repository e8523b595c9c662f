"""Kill `gmscreen run` in mid-play. GMSCREEN_KILLS=200 makes a long run, and `-s` shows where they fell."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from gmscreen.game import Game
from gmscreen.rules.base import Refusal

KILLS = int(os.environ.get("GMSCREEN_KILLS", "4"))
KILLS_A_FILE = 8
OPENING = ["add Ada pc", "add Orc", "start"]
LINES = """add Rat x3; add Bat x40; add Orc; remove foes; start; next; next; end; hit all 2d cut random;
    hit orc 3d imp crit; hp all -4; fp all -3; heal all; answer all; skip all; fright all -5; roll 3d;
    mark all stunned for 2s; wait 1min; rest 10min; trait all Fit; option dice app; option dice table;
    undo; undo; undo; undo; redo; redo; reroll; retype =5"""
MOVES = [line.strip().replace("undo", "undo\nundo\nredo", n % 2) for n, line in enumerate(LINES.split(";"))]


def state(game):
    return game.campaign, game.log(10_000), game.redo_label


def killed(path, seed, lines, chance):
    """The replies that got out. Standard input stays open, so the child cannot finish first."""
    command = [sys.executable, "-m", "gmscreen", "run", "--json", "--seed", str(seed), "--campaign", path]
    at_birth = not path.exists() and chance.random() < 0.7
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            child.stdin.write("".join(f"{line}\n" for line in lines).encode())
            child.stdin.flush()
            while at_birth and not path.exists() and child.poll() is None:
                time.sleep(0.0002)
            heard = [child.stdout.readline() for _ in range(0 if at_birth else chance.randint(1, 25))]
            time.sleep(chance.uniform(0, 0.004 if at_birth else 0.02))
            assert child.poll() is None
        finally:
            child.kill()
        heard += child.stdout.readlines()
    return [json.loads(line) for line in heard if line.endswith(b"\n")]


def test_a_kill_at_any_moment_leaves_whole_steps_and_every_answered_one(tmp_path):
    tally = Counter()
    for seed in range(KILLS):
        chance, path = Random(seed), tmp_path / f"fight{seed // KILLS_A_FILE}.gmscreen"
        lines = [*OPENING, *"\n".join(chance.choices(MOVES, k=80)).split("\n")]
        twin = tmp_path / "twin.gmscreen"  # plays the same lines with the same dice, and is never killed
        twin.unlink(missing_ok=True)
        if path.exists():
            shutil.copy(path, twin)

        replies = killed(path, seed, lines, chance)
        tally["answered"] += sum(reply["ok"] for reply in replies)
        tally["killed before any answer"] += not replies
        tally["killed in a transaction"] += Path(f"{path}-journal").exists()

        with closing(Game(twin, seed)) as game:
            for line, reply in zip(lines, replies, strict=False):
                try:
                    said = game.run(line).text
                except Refusal as refusal:
                    said = str(refusal)
                assert said == reply.get("text", reply.get("error")), (seed, line)
            answered = state(game)
            with suppress(Refusal, IndexError):
                game.run(lines[len(replies)])
            one_more = state(game)

        with closing(Game(path)) as game:
            assert state(game) in (answered, one_more), seed
            tally["killed between commit and answer"] += state(game) != answered
            assert game._file._pragma("integrity_check") == "ok"
            for backup in game.backups.listed():
                with closing(Game(backup.path)) as copy:
                    assert copy._file._pragma("integrity_check") == "ok"
    print(f"{KILLS} kills: {dict(tally)}")
