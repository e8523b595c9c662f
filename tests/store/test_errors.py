from gmscreen.store.errors import apology
from gmscreen.store.folders import error_log


def test_an_apology_is_added_to_the_log():
    apology(KeyError("first"))
    assert str(error_log()) in apology(ValueError("second \udcff"))
    assert all(word in error_log().read_text() for word in ("KeyError", "second"))


def test_an_apology_needs_no_log(home):
    home.touch()
    text = apology(KeyError("lost"))
    assert "KeyError" in text
    assert "errors.log" not in text
