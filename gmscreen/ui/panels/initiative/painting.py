"""Drawing a row of the tracker in one go, which is several times faster than cell by cell."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFont, QPainter

from gmscreen.campaign.status import Badge
from gmscreen.ui import theme
from gmscreen.ui.panels.initiative.rows import COLUMNS, Row
from gmscreen.ui.widgets.ruler import ruler_for

NO_PEN = Qt.PenStyle.NoPen


def _manner(row: Row) -> tuple[object, ...]:
    """All that a row's look depends on, besides the text of its cells."""
    return row.acting, row.inactive, row.lowered, row.badges, row.now.states, row.who.has("dead")


class RowPainter:
    def __init__(self, font: QFont) -> None:
        self.font, self.bold, self.small = QFont(font), theme.bold(font), theme.small(font)
        self.ruler, self.bold_ruler, self.small_ruler = map(ruler_for, (self.font, self.bold, self.small))
        self.line = self.ruler.line + 11
        self.margin = (self.line - self.ruler.line + 1) // 2  # above the text
        self.badge_height = self.small_ruler.line + 3
        self.indent = self.ruler.line + 6

    def badge_places(self, row: Row, width: int) -> list[tuple[QRect, Badge]]:
        """Relative to the row's corner."""
        places, x, y = [], self.indent, self.line - 2
        for badge in row.badges:
            span = min(self.small_ruler.width(badge.text) + 12, width - self.indent - 4)
            if x + span > width and x > self.indent:
                x, y = self.indent, y + self.badge_height + 2
            places.append((QRect(x, y, span, self.badge_height), badge))
            x += span + 4
        return places

    def height(self, row: Row, width: int) -> int:
        return self.badge_places(row, width)[-1][0].bottom() + 5 if row.badges else self.line

    def outdated(self, old: Row | None, row: Row, area: QRect, edges: list[int]) -> QRect:
        """The part of a row's `area` that no longer shows it."""
        if old is None or _manner(old) != _manner(row):
            return area
        cells = zip(old.cells, row.cells, edges, edges[1:], strict=False)
        spans = [
            self._span(text, left, right)
            for *texts, left, right in cells
            if len(set(texts)) > 1
            for text in texts
        ]
        left, right = min((span[0] for span in spans), default=0), max((span[1] for span in spans), default=0)
        return QRect(left, area.top(), right - left, self.line)

    def _span(self, text: str, left: int, right: int) -> tuple[int, int]:
        """A cell's edges, or those of its text, if a huge figure runs over them."""
        over = max((self.ruler.width(text) - (right - left)) // 2 + 2, 0)
        return left - over, right + over

    def paint(
        self, painter: QPainter, row: Row, area: QRect, edges: list[int], selected: bool, part: QRect
    ) -> None:
        """Cells outside `part` are passed over."""
        colours, colour, begins, ends = theme.colours, theme.colour, part.left(), part.right()
        stripes = [(area.adjusted(0, area.height() - 1, 0, 0), colours.line)]
        if selected:
            stripes += [
                (area.adjusted(0, 0, 0, -1), colours.soft),
                (area.adjusted(0, 0, 3 - area.width(), -1), colours.accent),
            ]
        painter.setPen(NO_PEN)
        for stripe, shade in stripes:
            painter.setBrush(colour(shade))
            painter.drawRoundedRect(stripe, 0, 0)
        if row.acting:
            self._turn_marker(painter, area)
        ink = colours.muted if row.inactive else colours.text
        if begins < edges[1]:
            cell = QRect(edges[0] + self.indent, area.top(), edges[1] - edges[0] - self.indent - 2, self.line)
            self._name(painter, row, cell, ink)
        painter.setFont(self.font)
        top, text_top, ruler = area.top(), area.top() + self.margin, self.ruler
        for column, text, left, right in zip(COLUMNS[1:], row.cells[1:], edges[1:], edges[2:], strict=False):
            start, end = self._span(text, left, right) if right <= begins or left > ends else (left, right)
            if left == right or end <= begins or start > ends:
                continue
            cell_ink = ink
            if column.key in ("hp", "fp", "ap"):
                self._bar(painter, row, column.key, QRect(left + 3, top + 4, right - left - 6, self.line - 8))
            elif not row.inactive and (
                column.key in row.lowered or (column.key == "posture" and text != "standing")
            ):
                cell_ink, text = colours.warn, text if column.key == "posture" else f"{text}▾"
            elif column.key == "side" and row.who.side != "foe":
                cell_ink = colours.accent
            elif column.key in ("side", "posture") or text == "–":
                cell_ink = colours.muted
            painter.setPen(colour(cell_ink))
            painter.drawStaticText((left + right - ruler.width(text)) // 2, text_top, ruler.shaped(text))
        if row.badges:
            self._badges(painter, row, area)

    def _turn_marker(self, painter: QPainter, area: QRect) -> None:
        x, y, reach = (
            area.left() + self.indent // 3,
            area.top() + self.line // 2,
            self.ruler.line // 3 + 1,
        )
        painter.setPen(NO_PEN)
        painter.setBrush(theme.colour(theme.colours.accent))
        painter.drawPolygon([QPoint(x, y - reach), QPoint(x + reach * 5 // 3, y), QPoint(x, y + reach)])

    def _name(self, painter: QPainter, row: Row, cell: QRect, ink: str) -> None:
        font, ruler = (self.bold, self.bold_ruler) if row.acting else (self.font, self.ruler)
        painter.setFont(font)
        painter.setPen(theme.colour(theme.colours.accent if row.acting else ink))
        name = ruler.cut(row.who.name, cell.width(), Qt.TextElideMode.ElideMiddle)
        painter.drawStaticText(cell.left(), cell.top() + self.margin, ruler.shaped(name))
        if row.who.has("dead"):  # a font's own line is misplaced on static text
            middle = QRect(cell.left(), cell.center().y() + 1, ruler.width(name), 1)
            painter.fillRect(middle, theme.colour(ink))

    def _bar(self, painter: QPainter, row: Row, pool: str, track: QRect) -> None:
        left, full = getattr(row.now, pool), getattr(row.now, f"max_{pool}")
        if left is None:
            return
        colours = theme.colours
        painter.setPen(NO_PEN)
        painter.setBrush(theme.colour(colours.bad_soft if left <= 0 else colours.line))
        painter.drawRoundedRect(track, 3, 3)
        if left > 0:
            low = (
                "reeling" in row.now.states
                if pool == "hp"
                else 3 * left < full or (pool == "fp" and "tired" in row.now.states)
            )
            painter.setBrush(
                theme.colour(colours.warn_bar if low else colours.hp if pool == "hp" else colours.fp)
            )
            painter.drawRoundedRect(
                track.adjusted(0, 0, -(track.width() - 3) * (full - left) // full, 0), 3, 3
            )

    def _badges(self, painter: QPainter, row: Row, area: QRect) -> None:
        colours = theme.colours
        looks = {
            "plain": (colours.pill, colours.text),
            "maneuver": (colours.fp, colours.text),
            "hindered": (colours.warn_soft, colours.warn),
            "grave": (colours.bad_soft, colours.bad),
            "owed": (colours.accent, colours.on_accent),
        }
        painter.setFont(self.small)
        for place, badge in self.badge_places(row, area.width()):
            place.translate(area.topLeft())
            painter.setPen(NO_PEN)
            painter.setBrush(theme.colour(looks[badge.gravity][0]))
            painter.drawRoundedRect(place, 4, 4)
            painter.setPen(theme.colour(looks[badge.gravity][1]))
            text = self.small_ruler.cut(badge.text, place.width() - 10)
            painter.drawStaticText(place.left() + 6, place.top() + 2, self.small_ruler.shaped(text))
