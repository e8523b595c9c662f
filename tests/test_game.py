from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.steps.sheets import WriteNotes
from gmscreen.commands.language import parse
from gmscreen.game import RECENT_STEPS, RETYPE_REACH, Game
from gmscreen.rules.base import Refusal

FIGHT = "option dice table; add Ada pc speed 6; add Orc; start"


def run(game, lines):
    return [game.run(line) for line in lines.split("; ")][-1]


def preview(game, line):
    parsed = parse(line, game.campaign)
    return game.preview(parsed.action, parsed.totals).text


@pytest.fixture
def fight():
    with closing(Game(seed=1)) as game:
        run(game, FIGHT)
        yield game


@pytest.fixture
def reopen(tmp_path):
    """Closes the campaign file if it is open, and opens it with other dice."""
    games = []

    def reopen():
        if games:
            games[-1].close()
        games.append(Game(tmp_path / "caravan.gmscreen", seed=len(games)))
        return games[-1]

    yield reopen
    for game in games:
        game.close()


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("hit orc 4 cut neck", "8 injury"),
        ("hit orc 2d cut", "2d"),
        ("hit orc 2d cut =4", "6 injury"),
        ("check 12", "74.1%"),
        ("add Rat x3", "Rat 3"),
        ("remove all", "Removed"),
        ("next", "Orc"),
        ("show orc", "HP 10/10"),
        ("undo", "fight begins"),
        ("redo", "nothing"),
        ("reroll", "No recent roll"),
        ("save-copy spare", ""),
        ("new other", ""),
    ],
)
def test_a_preview_changes_nothing(fight, tmp_path, line, word):
    changes = []
    fight.listeners.append(changes.append)
    assert word in preview(fight, line)
    assert not changes
    assert not list(tmp_path.iterdir())
    with closing(Game(seed=1)) as twin:
        assert run(twin, f"{FIGHT}; roll 100d") == fight.run("roll 100d")
        assert (twin.campaign, twin.recent) == (fight.campaign, fight.recent)


def test_a_preview_without_dice_is_the_answer(fight):
    assert preview(fight, "hit orc 9 cut neck") == fight.run("hit orc 9 cut neck").text


@pytest.mark.parametrize("line", ["hit zed 3", "start", "hit orc 2d random =19"])
def test_a_refused_line_leaves_the_seeded_dice_alone(fight, line):
    with pytest.raises(Refusal):
        fight.run(line)
    with closing(Game(seed=1)) as twin:
        assert run(twin, f"{FIGHT}; roll 100d") == fight.run("roll 100d")


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("hit orc 3d cut random", "3d cut on Orc"),
        ("add Rat x3", "Rat 1 to Rat 3"),
        ("remove ada", "Removed Ada"),
        ("next", "Orc"),
        ("fright all -9", "Fright"),
        ("roll 100d", "100d"),
        ("wait 1h", "1 h"),
        ("end clear", "fight ends"),
        ("option dice app", "dice"),
    ],
)
def test_undo_and_redo_name_the_step_and_keep_its_dice(reopen, line, label):
    game = reopen()
    run(game, FIGHT)
    before = game.campaign, game.recent
    game.run(line)
    after = game.campaign, game.recent
    game = reopen()
    assert label in game.undo_label
    assert label in game.run("undo").text
    assert (game.campaign, game.recent) == before
    game = reopen()
    assert label in game.redo_label
    assert label in game.run("redo").text
    assert (game.campaign, game.recent) == after


@pytest.mark.parametrize("lines", ["undo; undo", "redo", "add Orc; undo; add Rat; redo"])
def test_nothing_to_undo_or_redo(game, lines):
    with pytest.raises(Refusal, match="nothing"):
        run(game, lines)


def test_a_refusal_or_a_look_keeps_what_can_be_redone(fight):
    run(fight, "hp orc -3; undo; show orc")
    with pytest.raises(Refusal):
        fight.run("start")
    assert run(fight, "redo; show orc").facts["hp"] == 7


def test_undo_reaches_past_the_recent_steps(game):
    before, steps = game.campaign, RECENT_STEPS + 5
    run(game, "; ".join(["wait 1s"] * steps))
    assert game.recent == game.log(RECENT_STEPS)
    run(game, "; ".join(["undo"] * steps))
    assert game.campaign == before


def test_listeners_hear_of_each_change_once_it_is_made(fight):
    heard, before = [], fight.campaign
    fight.listeners.append(lambda change: heard.append((change, fight.campaign)))
    run(fight, "hit orc 1d =2; show orc; undo; redo; retype =3; undo")
    assert [change.log for change, _ in heard] == ["grew", "shrank", "grew", "rewritten", "rewritten"]
    states = [before, *(after for _, after in heard)]
    assert [change.before for change, _ in heard] == states[:-1]


def test_amended_typing_is_one_step(reopen):
    game = reopen()
    game.run("add Ada")
    for text in ("O", "Ow", "Owes"):
        game.do(WriteNotes((1,), text), amend=text != "O")
    game = reopen()
    assert len(game.recent) == 2
    assert run(game, "undo; show ada").facts["notes"] == ""
    assert run(game, "redo; show ada").facts["notes"] == "Owes"


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize(
    ("slip", "correction", "meant"),
    [
        ("hit orc 2d =3", "retype =9", "hit orc 2d =9"),
        ("hit orc 2d =9", "retype =3", "hit orc 2d =3"),
        ("hit orc 2d =9 =15", "retype =5", "hit orc 2d =9 =5"),
        ("hit orc 2d =9 =12", "retype 1 =7", "hit orc 2d =7 =12"),
        ("hit orc 2d =9 =15", "retype 1 =2", "hit orc 2d =2"),
        ("hit orc 2d =3", "retype =9 =12", "hit orc 2d =9 =12"),
        ("hit orc 2d =9 =5", "retype 1 =8 =12", "hit orc 2d =8 =12"),
        ("hit orc 2d", "retype =3", "hit orc 2d =3"),
        ("hit orc 2d =3", "retype =12; retype =4", "hit orc 2d =4"),
        ("hit ada,orc 1d =1 =2", "retype 1 =4", "hit ada,orc 1d =4 =2"),
        ("hit ada 6; answer ada =15", "retype =9", "hit ada 6; answer ada =9"),
        ("hit ada 6; answer ada =15; next", "retype =9", "hit ada 6; answer ada =9; next"),
        ("hit orc 2d =2; add Rat x5; hp orc -1", "retype =4", "hit orc 2d =4; add Rat x5; hp orc -1"),
        ("hit orc 2d =2; rename orc Ug", "retype =4; next; retype =3", "hit orc 2d =3; rename orc Ug; next"),
        ("hit orc 2d =2; roll; undo", "retype =4", "hit orc 2d =4"),
    ],
)
def test_a_retyped_roll_is_as_if_it_had_been_right(fight, reopen, reopened, slip, correction, meant):
    game = reopen() if reopened else Game(seed=0)
    run(game, f"{FIGHT}; {slip}")
    slipped = game.campaign
    game = reopen() if reopened else game
    run(game, correction)
    run(fight, meant)
    assert shown(game) == shown(fight)
    run(game, "; ".join(["undo"] * len(correction.split("; "))))
    assert game.campaign == slipped
    game.close()


def shown(game):
    """Tie-breaks differ from one seed to another, so the order is left out."""
    return {who["name"]: who for who in game.run("show all").facts["combatants"]}, game.campaign.scene.clock


def test_a_retype_keeps_the_tie_breaks_of_later_arrivals(fight):
    order = run(fight, "roll =5; add Rat x20; order").facts
    assert run(fight, "retype =6; order").facts == order


def test_a_reroll_changes_one_throw_and_what_follows(fight):
    run(fight, "hit ada,orc 1d =1 =2")
    seen = set()
    for _ in range(10):
        fight.run("reroll")
        (kept, new), focus = fight.last_rolls()
        assert (kept.faces, new.typed, focus) == (1, False, 1)
        assert [who.hp_lost for who in fight.campaign.combatants] == [1, new.faces]
        seen.add(new.faces)
    assert len(seen) > 1


def test_the_log_sets_aside_what_a_retype_replaced(fight):
    assert run(fight, "hit orc 1d =2; retype =3").facts["injury"] == 3
    assert [step.replaced for step in fight.recent[-3:]] == [False, True, False]
    assert "2 injury" not in fight.run("log").text
    assert "2 injury" in run(fight, "undo; log").text


@pytest.mark.parametrize(
    ("lines", "correction", "word"),
    [
        ("next", "reroll", "roll"),
        ("roll; undo", "reroll", "roll"),
        ("roll" + "; wait 1s" * RETYPE_REACH, "reroll", str(RETYPE_REACH)),
        ("roll", "retype", "total"),
        ("roll", "retype 12", "=12"),
        ("roll", "retype =19", "3 to 18"),
        ("roll", "reroll 0", "1 roll"),
        ("roll", "reroll 2", "1 roll"),
        ("hit orc 2d =9; skip orc knockdown", "retype =2", "later step"),
    ],
)
def test_a_refused_correction_changes_nothing(fight, lines, correction, word):
    run(fight, lines)
    before = fight.campaign, fight.log(100)
    with pytest.raises(Refusal, match=word):
        fight.run(correction)
    assert (fight.campaign, fight.log(100)) == before


def test_the_furthest_roll_that_can_be_retyped(fight):
    assert run(fight, "roll" + "; wait 1s" * (RETYPE_REACH - 1) + "; retype =4").facts["total"] == 4


LINES = """add Rat x2; add Bo pc; remove rat1; remove foes; start; next; next; end; hit all 2d cut random;
    hit orc 3d imp crit; hit ada 1d neck; hp all -9; fp all -8; heal all; answer all; skip all; fright all -8;
    crit miss orc; crit spell all; contest ada orc st; mark all stunned for 2s; mark orc drunk; wait 1h;
    rest 10min; set orc speed 7.25; trait all Fit; place ada last; sit-out orc; option dice app; undo; undo;
    redo; reroll; reroll 2; retype =5"""


@settings(max_examples=40)
@given(st.lists(st.sampled_from([line.strip() for line in LINES.split(";")]), min_size=8, max_size=25))
def test_the_file_equals_memory_and_every_step_can_be_undone(lines):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "caravan.gmscreen"
        with closing(Game(path, seed=1)) as game:
            states = [Campaign()]
            for line in (*FIGHT.split("; "), *lines):
                with suppress(Refusal):
                    game.run(line)
                    states[len(game.recent) :] = [game.campaign]
        with closing(Game(path)) as reopened:
            assert (reopened.campaign, reopened.recent) == (game.campaign, game.recent)
            for state in reversed(states[:-1]):
                reopened.run("undo")
                assert reopened.campaign == state
            assert not reopened.undo_label
            for state in states[1:]:
                reopened.run("redo")
                assert reopened.campaign == state


def test_new_open_and_save_copy(reopen, tmp_path):
    game, changes = reopen(), []
    game.run("add Ada")
    first, campaign = game.path, game.campaign
    game.listeners.append(changes.append)
    game.run(f"save-copy {tmp_path}/Zoë's spare, #2")
    assert (game.path, changes) == (first, [])
    game.run(f'new "{tmp_path}/second one"')
    assert (game.path.name, game.campaign, game.undo_label) == ("second one.gmscreen", Campaign(), "")
    game.run(f"open {tmp_path}/Zoë's spare, #2.gmscreen")
    assert (game.campaign, game.undo_label) == (campaign, "Added Ada")
    assert [change.opened for change in changes] == [True, True]


def test_opening_the_open_campaign(reopen):
    game = reopen()
    run(game, f"add Ada; open {game.path}; add Bo")
    assert len(reopen().campaign.combatants) == 2


def test_a_copy_opens_by_the_name_that_it_was_given(game, tmp_path):
    run(game, f"save-copy {tmp_path}/spare; open {tmp_path}/spare")
    assert game.path == tmp_path / "spare.gmscreen"


@pytest.mark.parametrize("verb", ["new", "save-copy"])
@pytest.mark.parametrize(
    ("there", "typed"), [("a.txt", "a.txt"), ("a", "a"), ("a.gmscreen", "a"), ("a.gmscreen", "a.gmscreen")]
)
def test_no_file_is_overwritten(game, tmp_path, verb, there, typed):
    (tmp_path / there).write_text("mine")
    with pytest.raises(Refusal, match="exists"):
        game.run(f"{verb} {tmp_path / typed}")
    assert (game.path, (tmp_path / there).read_text()) == (None, "mine")


@pytest.mark.parametrize(
    ("verb", "name", "word"),
    [
        ("open", "missing", "no file"),
        ("open", "", "folder"),
        ("new", "missing/a", "missing"),
        ("save-copy", "missing/a", "missing"),
        pytest.param("open", "x" * 300, "xxx", id="open-long"),
        pytest.param("new", "x" * 300, "xxx", id="new-long"),
        pytest.param("save-copy", "x" * 300, "xxx", id="save-copy-long"),
    ],
)
def test_unusable_paths(game, tmp_path, verb, name, word):
    with pytest.raises(Refusal, match=word):
        game.run(f"{verb} {tmp_path / name}")
    assert game.path is None
    assert not list(tmp_path.iterdir())
