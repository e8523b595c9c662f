import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.optional.languages.kinship import level_in, printed
from gmscreen.rules.base import Refusal
from tests.support import owed, play, show


@pytest.fixture
def party(game):
    play(game, "option languages on; add Mike pc iq 13; add Joan pc; add Orc; speaks mike English native")
    return game


@pytest.mark.parametrize(
    ("line", "level"),
    [
        *(
            ("English 15 Dutch", 11),
            ("English 15 Danish", 9),
            ("English 15 Urdu", 7),
            ("English 15 Zulu", None),
        ),
        *(("Faroese 12 Icelandic", 9), ("Faroese 12 Icelandic written", 11), ("Portuguese 14 Hindi", 6)),
        *(
            ("Torlakian 12 Serbian", 11),
            ("Dakhini 12 Bengali", 6),
            ("Batak 12 Malay", 6),
            ("Dutch 9 Dutch", 9),
        ),
        *(("ASL 12 French Sign", 6), ("Swedish Sign 12 Finnish Sign", 8), ("ASL 12 BSL", None)),
        *(("Japanese 12 Japanese Sign", None), ("french 13 haitian creole", 8)),
    ],
)
def test_defaults(game, line, level):
    assert play(game, f"language {line}") == {"level": level}


def test_the_table_is_whole_and_its_defaults_go_both_ways():
    table = printed()
    assert sum(not each.signed for each in table.values()) == 165
    for each in table.values():
        assert all(table[other].defaults[each.name] == gap for other, gap in each.defaults.items())
        assert each.scripts or each.signed or "no standard writing" in each.note


def test_each_two_more_relatives_add_one():
    known = {"English": 15, "German": 9, "Icelandic": 9, "Danish": 9, "Swedish": 9}
    assert level_in(printed(), "Dutch", known).score == 13
    assert level_in(printed(), "Dutch", known | {"French": 15, "Polish": 15}).score == 13
    assert level_in(printed(), "Norwegian", known | {"Swedish": 16, "Dutch": 9, "Yiddish": 9}).score == 15


@given(
    st.dictionaries(st.sampled_from(sorted(printed())), st.integers(5, 20), min_size=1, max_size=40),
    st.data(),
)
def test_a_default_is_below_the_best_skill_and_more_languages_never_hurt(known, data):
    wanted = data.draw(st.sampled_from(sorted(printed().keys() - known.keys())))
    level, fewer = (level_in(printed(), wanted, each) for each in (known, dict(list(known.items())[1:])))
    assert level is None or level.score < max(known.values())
    assert fewer is None or fewer.score <= level.score


def test_a_native_has_iq_plus_two_and_the_scripts(party):
    play(party, "speaks joan script Latin")
    answer = party.run("speaks joan Japanese native")
    assert show(party, "joan")["scripts"] == ["Latin", "Katakana", "Hiragana", "Hanzi"]
    assert "16 points" in answer.entries[0].working
    assert show(party, "mike")["languages"] == {"English": [15, 15]}
    assert "32 points" in party.run("speaks orc English 14 written 14").entries[0].working


@pytest.mark.parametrize(
    ("words", "target"),
    [
        *(("written pitched 12", 6), ("written pitched 9", 9), ("calm", 13), ("helped new", 15)),
        ("dialect Jutish -2", 6),
    ],
)
def test_comprehension(party, words, target):
    assert play(party, f"comprehend mike Danish {words} =10")["target"] == target


def test_who_understands(party):
    play(party, "speaks joan Russian 12; speaks orc Ukrainian 14")
    assert play(party, "understands Ukrainian calm")["targets"] == {"Mike": 11, "Joan": 11}
    answer = party.run("understands Ukrainian written")
    assert answer.facts["targets"] == {}
    assert "Mike cannot read the Cyrillic script" in answer.entries[0].working
    assert play(party, "speaks mike script cyrillic; understands Ukrainian written")["targets"] == {"Mike": 7}


@pytest.mark.parametrize(
    ("rolls", "verdict"),
    [("=12", "gets nowhere"), ("=6 =10", "a good translation"), ("=6 =11", "clear enough")],
)
def test_interpreting_is_two_rolls_at_minus_five(party, rolls, verdict):
    assert play(party, f"translate mike Dutch into English live {rolls}")["verdict"].startswith(verdict)


def test_a_pcs_translation_waits_for_each_roll(party):
    play(party, "translate mike Dutch into English")
    assert owed(party, "mike") == ["language 11"]
    play(party, "answer mike =9")
    assert owed(party, "mike") == ["language 15"]


def test_an_art_takes_the_worse_roll_and_other_skills_are_capped(party):
    play(party, "speaks joan English 12 written 12; skill joan Poetry 16; skill joan Diplomacy 14")
    assert play(party, "converse joan Poetry English written art =8 =10")["overall"] == 2
    assert play(party, "converse joan Diplomacy Dutch +1 =8")["target"] == 9
    assert play(party, "converse joan Diplomacy English pitched 15 =8")["target"] == 9
    assert play(party, "converse joan Diplomacy English down-to 7 =8")["target"] == 9


def test_a_campaigns_own_language(party):
    play(party, "tongue Saxon family indo-european/germanic script Runic from English -2")
    assert [
        play(party, f"language Saxon 12 {other}")["level"] for other in ("English", "Dutch", "Hindi")
    ] == [10, 6, 4]
    play(party, "speaks joan Saxon 11")
    with pytest.raises(Refusal, match="known to Joan"):
        play(party, "tongue Saxon off")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("language Englsh 15 Dutch", "Did you mean English"),
        ("comprehend joan Zulu", "Joan knows nothing akin to Zulu"),
        ("speaks joan Zulu", "Give its level"),
        ('trait joan "Language Anti-Talent"; speaks joan Zulu 9', "none but a native"),
    ],
)
def test_refusals(party, line, message):
    with pytest.raises(Refusal, match=message):
        play(party, line)


def test_a_script_alone_is_listed(party):
    play(party, "speaks joan script Runic")
    assert party.run("speaks joan").text == "Joan: reads Runic"
