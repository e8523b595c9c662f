import pytest

from gmscreen.ui.widgets.result_table import ResultTable
from tests.ui.driver import settle

ROWS = [("3", "The blade turns in the hand, and the blow lands with the flat " * 2), ("4", "Nothing more")]


def shown(qtbot, size):
    table = ResultTable("Results", "^*")
    qtbot.addWidget(table)
    table.resize(*size)
    table.show()
    table.fill(ROWS)
    settle()
    return table


def shape(table):
    return [table.rowHeight(at) for at in range(2)], [table.columnWidth(at) for at in range(3)]


@pytest.mark.parametrize("size", [(300, 400), (300, 40), (700, 100), (200, 400)])
def test_a_resized_table_is_laid_out_like_one_made_at_that_size(qtbot, size):
    table = shown(qtbot, (300, 72))
    before = shape(table)
    table.resize(*size)
    settle()
    assert before != shape(table) == shape(shown(qtbot, size))


def test_a_word_too_wide_for_its_column_is_broken(qtbot):
    table = shown(qtbot, (200, 40))
    table.fill([("3", "m" * 40), ("4", "m")])
    assert table.rowHeight(0) > 2 * table.rowHeight(1)
