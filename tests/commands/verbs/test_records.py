import pytest


@pytest.mark.parametrize("dice", ["app", "table"])
def test_option(party, dice):
    party.run(f"option dice {dice}")
    assert party.campaign.scene.options.dice == dice


@pytest.mark.parametrize(
    ("words", "count"), [("ZOE", 2), ("zoë injury", 1), ("injury zoe", 1), ("%", 0), ("' or 1=1 --", 0)]
)
def test_log_finds_steps_with_all_the_words(run, words, count):
    assert len(run(f"add Zoë; hit zoe 2; hit bo 2; log {words}")["entries"]) == count


@pytest.mark.parametrize("line", ["show ada", "order", "owed", "help", "log", "backups"])
def test_undo_passes_over_what_is_not_a_step(run, line):
    assert run(f"hp ada -3; {line}; undo; show ada")["hp"] == 12


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("option", "NAME"),
        ("option dice", "VALUE"),
        ("option dice loaded", "table"),
        ("option colour red", "colour"),
        ("option edition 5", "5"),
        ("help frobnicate", "frobnicate"),
        ("redo", "nothing"),
        ("new", "FILE"),
        ("restore 1", "0 backups"),
    ],
)
def test_refusals(refused, line, word):
    refused(line, word)
