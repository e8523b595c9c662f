import platformdirs
import pytest

from gmscreen.store.folders import data_folder, error_log, first_campaign, located


def test_everything_is_in_the_chosen_home(home):
    assert data_folder() == first_campaign().parent == error_log().parent == home


def test_the_default_is_the_users_data_folder(monkeypatch):
    monkeypatch.setenv("GMSCREEN_HOME", "")
    assert data_folder() == platformdirs.user_data_path("gmscreen", appauthor=False)


@pytest.mark.parametrize(
    ("typed", "meant"), [("a", "a"), ("~/a", "me/a"), ("b/../a", "a"), ("~no-such-gm/a", "~no-such-gm/a")]
)
def test_located(tmp_path, monkeypatch, typed, meant):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    assert located(typed) == tmp_path / meant
