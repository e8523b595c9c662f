"""Quick and Regular Contests (B348-349). A winner is side 1 or 2, or 0 for neither."""

from fractions import Fraction
from functools import lru_cache

from gmscreen.rules.success import TOTALS, SuccessRoll, chance, ways


def quick_winner(first: SuccessRoll, second: SuccessRoll) -> int:
    # A failure's margin is always below a success's, so margins alone decide.
    return 0 if first.margin == second.margin else 1 if first.margin > second.margin else 2


def regular_winner(first: SuccessRoll, second: SuccessRoll) -> int:
    return 0 if first.succeeded == second.succeeded else 1 if first.succeeded else 2


@lru_cache(maxsize=256)
def quick_odds(
    first: int, second: int, outshone: tuple[int, int] = (0, 0)
) -> tuple[Fraction, Fraction, Fraction]:
    """The chances of a tie, of side 1 and of side 2."""
    counts = [0, 0, 0]
    for one in TOTALS:
        for other in TOTALS:
            winner = quick_winner(
                SuccessRoll(first, one, outshone=outshone[0]),
                SuccessRoll(second, other, outshone=outshone[1]),
            )
            counts[winner] += ways(one) * ways(other)
    tie, win, loss = (Fraction(count, 216**2) for count in counts)
    return tie, win, loss


def regular_odds(first: int, second: int) -> tuple[Fraction, Fraction, Fraction]:
    """As `quick_odds`, for scores that the edition has already moved."""
    one, other = chance(first), chance(second)
    win, loss = one * (1 - other), other * (1 - one)
    return Fraction(0), win / (win + loss), loss / (win + loss)
