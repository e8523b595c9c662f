import pytest

from tests.support import play


@pytest.mark.parametrize(
    ("low", "high", "result"),
    [
        (-20, 0, "disastrous"),
        (1, 3, "very bad"),
        (4, 6, "bad"),
        (7, 9, "poor"),
        (10, 12, "neutral"),
        (13, 15, "good"),
        (16, 18, "very good"),
        (19, 40, "excellent"),
    ],
)
def test_bands(game, low, high, result):
    for total in (low, high):
        assert play(game, f"react {total - 11:+} +2 =9") == {"total": total, "result": result}
