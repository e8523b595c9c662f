from pathlib import Path

import pytest

from gmscreen.store.settings import MOST_HISTORY, MOST_RECENT, Settings


def test_round_trip(home):
    settings = Settings(["Zoë.gmscreen"], ["next"], "hit or", "dark", 2, b"\0\xff", b"\1")
    settings.save()
    assert Settings.load() == settings
    assert [path.name for path in home.iterdir()] == ["settings.json"]


def test_loading_makes_no_folder(home):
    assert Settings.load() == Settings()
    assert not home.exists()


@pytest.mark.parametrize("text", [b"", b"{", b"[]", b"\xff", b'{"theme": "pink"}', b'{"recent": ["\xff"]}'])
def test_what_cannot_be_read_starts_afresh(home, text):
    home.mkdir()
    (home / "settings.json").write_bytes(text)
    assert Settings.load() == Settings()


def test_a_newer_versions_keys_are_passed_over(home):
    home.mkdir()
    (home / "settings.json").write_text('{"zoom": 3, "hologram": true}')
    assert Settings.load().zoom == 3


def test_an_unusable_folder_is_no_error(home):
    home.touch()
    Settings(zoom=3).save()
    assert Settings.load() == Settings()


def test_recent_files_are_newest_first_and_saved_at_once():
    settings = Settings()
    for number in (*range(MOST_RECENT + 1), 5):
        settings.opened(Path(str(number)))
    assert Settings.load().recent == ["5", "10", "9", "8", "7", "6", "4", "3", "2", "1"]


def test_a_path_that_is_not_utf8_does_not_stop_the_rest_being_saved():
    settings = Settings(zoom=3)
    settings.opened(Path("caf\udce9.gmscreen"))
    settings.save()
    assert Settings.load().zoom == 3


def test_history_holds_each_line_once():
    settings = Settings()
    for number in (*range(MOST_HISTORY + 1), 5):
        settings.typed(str(number))
    assert len(set(settings.history)) == len(settings.history) == MOST_HISTORY
    assert (settings.history[0], settings.history[-1]) == ("1", "5")
