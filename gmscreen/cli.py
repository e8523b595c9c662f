"""`gmscreen run`: the command language in a terminal."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from gmscreen.campaign.names import LONGEST_LINE
from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from gmscreen.store.backups import Backups
from gmscreen.store.errors import Damaged, apology
from gmscreen.store.folders import located


def run(lines: list[str], campaign: str | None, as_json: bool, seed: int | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    path = None
    try:
        path = None if campaign is None else located(campaign)
        game = Game(path, seed)
    except Refusal as refusal:
        backups = Backups(path).listed() if path and isinstance(refusal, Damaged) else []
        advice = f" Its newest backup, to copy and open, is {backups[0].path}" if backups else ""
        _print({"ok": False, "error": f"{refusal}{advice}"}, as_json)
        return 1
    try:
        return int(not _answer_all(game, lines or _input_lines(), as_json))
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            with suppress(OSError):
                print(
                    f"Error: Input or output failed: {error.strerror or error}. "
                    f"The last line read may have been played without an answer.",
                    file=sys.stderr,
                )
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 1
    except KeyboardInterrupt:
        return 1
    finally:
        game.close()
        if game.backups and game.backups.trouble:
            print(game.backups.trouble, file=sys.stderr)


def _answer_all(game: Game, lines: Iterable[str], as_json: bool) -> bool:
    all_well = True
    for line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            answer = game.run(line)
            reply = {"ok": True, "text": answer.text, **answer.facts}
        except Refusal as refusal:
            reply = {"ok": False, "error": str(refusal)}
        except Exception as error:
            reply = {"ok": False, "error": apology(error, log=game.path is not None)}
        all_well &= reply["ok"]
        _print(reply, as_json)
    return all_well


def _input_lines() -> Iterator[str]:
    # Bytes that are not UTF-8 become surrogates, and the line that holds them is refused.
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
    while line := stream.readline(LONGEST_LINE + 2):
        rest = line
        while rest and not rest.endswith("\n"):  # an overlong line is refused without being held
            rest = stream.readline(LONGEST_LINE)
        yield line.rstrip("\n")


def _print(reply: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(reply, ensure_ascii=False), flush=True)
    elif reply["ok"]:
        print(reply["text"], flush=True)
    else:
        print(f"Error: {reply['error']}", file=sys.stderr, flush=True)
