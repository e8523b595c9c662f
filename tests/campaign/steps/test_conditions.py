import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, outlast, owed, play, show

TRIO = "add Ada speed 7; add Orc speed 6; add Cal speed 5; start"


def turns_until_gone(game, condition, who="orc"):
    """The round and the turn on which it is first missing."""
    for _ in range(30):
        facts = play(game, "next")
        if condition not in conditions(game, who):
            return facts["round"], facts["turn"]
    return None


@pytest.mark.parametrize(
    ("script", "dx", "iq", "ht", "dodge"),
    [
        ("mark orc coughing", -3, -1, 0, 0),
        ("mark orc drowsy", -2, -2, 0, 0),
        ("mark orc tipsy", -1, -1, 0, 0),
        ("mark orc drunk", -2, -2, 0, 0),
        ("mark orc tipsy; mark orc drunk", -2, -2, 0, 0),
        ("mark orc euphoria", -3, -3, 0, 0),
        ("mark orc nauseated", -2, -2, -2, -1),
        ("mark orc moderate pain", -2, -2, 0, 0),
        ("mark orc severe pain", -4, -4, 0, 0),
        ("mark orc terrible pain", -6, -6, 0, 0),
        ("trait orc HPT; mark orc terrible pain", -3, -3, 0, 0),
        ("trait orc LPT; mark orc severe pain", -8, -8, 0, 0),
        ("trait orc HPT; mark orc drunk", -2, -2, 0, 0),
        ("mark orc retching", -5, -5, 0, -4),
        ("mark orc seizure", 0, 0, 0, -7),
        ("mark orc stunned", 0, 0, 0, -4),
        ("mark orc stunned; mark orc mentally stunned", 0, 0, 0, -4),
        ("mark orc stunned; mark orc retching", -5, -5, 0, -4),
        ("mark orc stunned; mark orc off balance", 0, 0, 0, -6),
        ("mark orc floundering", 0, 0, 0, -3),
        ("mark orc cursed", 0, 0, 0, 0),
        ("hit orc 3", -3, -3, 0, 0),
        ("posture orc crouching", 0, 0, 0, 0),
        ("posture orc kneeling", 0, 0, 0, -2),
        ("posture orc sitting", 0, 0, 0, -2),
        ("posture orc crawling", 0, 0, 0, -3),
        ("posture orc lying", 0, 0, 0, -3),
        ("set orc db 2", 0, 0, 0, 2),
    ],
)
def test_what_hinders_a_roll(game, script, dx, iq, ht, dodge):
    play(game, "add Orc dx 14 iq 14 ht 14 dodge 14; skill orc Axe 14; skill orc Lore 14 iq", script)
    scores = ("dx", "axe", "iq", "lore", "will", "per", "ht", "dodge")
    modifiers = [play(game, f"check orc {score} =9")["target"] - 14 for score in scores]
    assert modifiers == [dx, dx, iq, iq, iq, iq, ht, dodge]
    assert show(game)["dodge"] == 14


@pytest.mark.parametrize(
    ("script", "seconds"),
    [
        ("mark orc cursed for 1s", 1),
        ("mark orc cursed for 2h", 7200),
        ("wait 7min; mark orc cursed for 90s", 90),
        ("mark orc cursed for 1h; mark orc cursed for 5s", 5),
        ("mark orc cursed for 5s; wait 3s; mark orc cursed for 5s", 5),
        ("start; mark orc cursed for 10s; next; next; end", 8),
        ("start; mark orc cursed for 10s", 10),
    ],
)
def test_durations_on_the_clock(game, script, seconds):
    play(game, "add Orc", script)
    outlast(game, seconds, "cursed")
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("script", "ends"),
    [
        ("mark orc cursed for 1s", (2, "Ada")),
        ("next; mark orc cursed for 1s", (2, "Orc")),
        ("next; next; mark orc cursed for 3s", (4, "Cal")),
        ("next; next; mark orc cursed for 3s; next; wait 2s", (2, "Cal")),
        ("mark orc cursed for 2s; mark orc unconscious", (3, "Ada")),
        ("mark orc cursed for 2s; sit-out orc", (3, "Ada")),
        ("mark orc cursed for 2s; mark ada dead", (3, "Orc")),
        ("mark orc cursed for 2s; remove ada", (3, "Orc")),
        ("next; next; mark orc cursed for 1s; remove cal", (3, "Ada")),
        ("next; next; mark orc cursed for 1s; next; remove cal", (3, "Ada")),
        ("mark orc cursed for 2s; add Dov speed 9", (3, "Ada")),
        ("mark orc cursed for 2s; place ada last", (3, "Ada")),
        ("end; mark orc cursed for 2s; start", (3, "Ada")),
        ("mark orc cursed", None),
    ],
)
def test_seconds_in_a_fight_end_on_the_turn_that_began_them(game, script, ends):
    play(game, TRIO, script)
    assert turns_until_gone(game, "cursed") == ends


@pytest.mark.parametrize(
    ("script", "roll"),
    [
        ("mark orc stunned", "stun 11"),
        ("hit orc 6 =12", "stun 11"),
        ("trait orc Very Fit; mark orc stunned", "stun 13"),
        ("trait orc Combat Reflexes; mark orc stunned", "stun 11"),
        ("hit orc 4; mark orc mentally stunned", "stun 8"),
        ("trait orc Combat Reflexes; mark orc mentally stunned", "stun 14"),
        ("mark orc stunned; mark orc stunned", "stun 11"),
    ],
)
def test_stun_is_rolled_for_on_the_victims_turn(game, script, roll):
    play(game, TRIO, "set orc ht 11 iq 8", script)
    assert owed(game) == []
    play(game, "next")
    assert owed(game) == [roll]


def test_the_penalty_for_stun_outlasts_the_roll_that_ends_it(game):
    play(game, TRIO, "mark orc stunned; next =10")
    assert play(game, "check orc dodge =9")["target"] == 5
    assert turns_until_gone(game, "stunned") == (2, "Orc")
    assert owed(game) == []


@pytest.mark.parametrize("then", ["", "answer orc =11", "skip orc", "answer orc =10; mark orc stunned"])
def test_one_stun_roll_is_owed_on_the_next_turn(game, then):
    play(game, TRIO, "mark orc stunned; next", then, "next; next; next")
    assert (conditions(game), owed(game)) == ({"stunned"}, ["stun 10"])


@pytest.mark.parametrize("name", ["stunned", "mentally stunned"])
def test_a_stun_takes_the_last_time_given(game, name):
    play(game, f"add Orc; mark orc {name} for 9s; mark orc {name} for 2s")
    outlast(game, 2, "stunned")
    assert conditions(game) == set()


def test_a_timed_stun_takes_no_roll(game):
    play(game, TRIO, "mark orc stunned for 2s; next")
    assert owed(game) == []
    assert turns_until_gone(game, "stunned") == (3, "Ada")


@pytest.mark.parametrize(
    ("script", "marks", "rolls"),
    [
        ("mark orc stunned; mark orc unconscious", {"unconscious"}, []),
        ("mark orc unconscious; mark orc stunned", {"unconscious"}, []),
        ("mark orc unconscious; mark orc dead", {"dead"}, []),
        ("mark orc stunned; wait 1s", {"stunned"}, ["stun 10"]),
        ("mark orc stunned; wait 1s; clear orc stunned", set(), []),
        ("mark orc stunned; wait 2s; answer orc =11", {"stunned"}, ["stun 10"]),
        ("mark orc stunned; wait 1s; answer orc =10", set(), []),
        ("option dice app; mark orc stunned; wait 10min", set(), []),
        ("mark orc seizure for 5s; wait 5s", set(), ["fatigue"]),
        ("mark orc seizure for 5s; clear orc seizure", set(), []),
        ("mark orc Cursed; clear orc curs", set(), []),
        ("mark orc cursed for 1h; mark orc cursed; wait 2h", {"cursed"}, []),
    ],
)
def test_marking_and_clearing(game, script, marks, rolls):
    play(game, "add Orc", script)
    assert (conditions(game), owed(game)) == (marks, rolls)


@pytest.mark.parametrize(
    "script",
    [
        "mark orc reeling",
        "mark orc shock",
        "hp orc -8; clear orc reeling",
        "clear orc stunned",
        "mark orc drunk; mark orc drowsy; clear orc dr",
    ],
)
def test_refusals(game, script):
    with pytest.raises(Refusal):
        play(game, "add Orc", script)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("drunk", "no longer drunk"),
        ("off balance", "no longer off balance"),
        ("mortally wounded", "no longer mortally wounded"),
        ("cursed", "no longer marked “cursed”"),
        ("severe pain", "severe pain ends"),
        ("ecstasy", "ecstasy ends"),
        ("shield spell", "shield spell ends"),
        ("shield unready", "shield no longer unready"),
        ("crippled left arm", "left arm no longer crippled"),
    ],
)
def test_the_end_of_a_condition_is_told_in_english(game, name, said):
    play(game, f'add Elf; mark elf "{name}"')
    assert game.run(f'clear elf "{name}"').text == f"Elf: {said}"


@pytest.mark.parametrize("line", ["hit elf 22 cut left-arm", "mark elf destroyed left arm"])
def test_a_destroyed_limb_is_crippled_but_not_called_so(game, line):
    play(game, "add Elf")
    text = game.run(line).text
    assert "destroyed left arm" in text
    assert "crippled" not in text + game.run("hit elf 6 left-arm").text
    assert "crippled left arm" in conditions(game, "elf")
