"""A figure that faces the viewer, so its right arm is on the left. A click on a part aims at it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.rules.body import part_name
from gmscreen.ui import theme

WIDTH, HEIGHT = 128, 252  # of the drawing, whose x runs from -64 to 64
Points = Sequence[tuple[float, float]]

# Half outlines, mirrored about the middle. Each point is a corner, rounded off.
_MIDDLE: dict[str, Points] = {
    "neck": [(7, 40), (7, 48), (11, 54)],
    "torso": [(12, 53), (27, 56), (24, 80), (19, 104), (22, 122)],
    "groin": [(21, 123), (21, 127), (4, 143)],
}
_PAIRED: dict[str, Points] = {
    "arm": [(28, 55), (38, 58), (44, 90), (55, 122), (45, 126), (32, 97), (25, 76)],
    "hand": [(45, 127), (56, 123), (63, 139), (56, 150), (47, 143)],
    "leg": [(22, 126), (26, 148), (22, 186), (23, 202), (18, 233), (8, 233), (5, 200), (6, 186), (2, 146)],
    "foot": [(7, 234), (19, 234), (32, 250), (6, 250)],
}


def _rounded(points: Points, reach: float = 5) -> QPainterPath:
    corners, path = [QPointF(x, y) for x, y in points], QPainterPath()

    def towards(corner: QPointF, other: QPointF) -> QPointF:
        return corner + (other - corner) * min(reach / (other - corner).manhattanLength(), 0.5)

    for before, corner, after in zip(
        [corners[-1], *corners], corners, [*corners[1:], corners[0]], strict=False
    ):
        (path.lineTo if path.elementCount() else path.moveTo)(towards(corner, before))
        path.quadTo(corner, towards(corner, after))
    path.closeSubpath()
    return path


def _shapes() -> dict[str, QPainterPath]:
    """In the order of painting."""
    shapes = {
        name: _rounded([*half, *((-x, y) for x, y in reversed(half))], 8) for name, half in _MIDDLE.items()
    }
    head, crown, vitals = QPainterPath(), QPainterPath(), QPainterPath()
    head.addEllipse(QRectF(-18, 1, 36, 45))
    crown.addRect(QRectF(-20, 0, 40, 17))
    vitals.addEllipse(QRectF(-11, 66, 22, 26))
    shapes |= {"face": head, "skull": head.intersected(crown), "vitals": vitals}
    for side, x in (("right", -13), ("left", 2)):
        shapes[f"{side} eye"] = QPainterPath()
        shapes[f"{side} eye"].addEllipse(QRectF(x, 20, 11, 8))
    for name, points in _PAIRED.items():
        shapes[f"left {name}"] = _rounded(points)
        shapes[f"right {name}"] = _rounded([(-x, y) for x, y in points])
    return shapes


class Figure(QWidget):
    aimed = Signal(str)
    hovered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.shapes = _shapes()
        self._aim, self._hover = "", ""
        self._crippled: frozenset[str] = frozenset()
        self.setAccessibleName("Figure")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(60, 100)

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, HEIGHT)

    def show_state(self, aim: str, crippled: frozenset[str]) -> None:
        if (aim, crippled) != (self._aim, self._crippled):
            self._aim, self._crippled = aim, crippled
            self.update()

    def placement(self) -> QTransform:
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        return QTransform(scale, 0, 0, scale, self.width() / 2, (self.height() - HEIGHT * scale) / 2)

    def _under(self, position: QPointF) -> str:
        point = self.placement().inverted()[0].map(position)
        return next((name for name, shape in reversed(self.shapes.items()) if shape.contains(point)), "")

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, colour = QPainter(self), theme.colours, theme.colour
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour(colours.muted))
        painter.setTransform(self.placement())
        for x, letter in ((-62, "R"), (42, "L")):
            painter.drawText(QRectF(x, 20, 20, 24), Qt.AlignmentFlag.AlignCenter, letter)
        for name, shape in self.shapes.items():
            aimed, crippled = self._aim in (name, part_name(name)), name in self._crippled
            fill = colours.bad_soft if crippled else colours.soft if name == self._hover else colours.raised
            painter.setBrush(colour(colours.accent if aimed else fill))
            painter.setPen(QPen(colour(colours.accent if name == self._hover else colours.faint), 1))
            painter.drawPath(shape)
            if crippled:
                painter.fillPath(shape, QBrush(colour(colours.bad), Qt.BrushStyle.BDiagPattern))

    def _set_hover(self, name: str) -> None:
        if name != self._hover:
            self._hover = name
            self.setCursor(Qt.CursorShape.PointingHandCursor if name else Qt.CursorShape.ArrowCursor)
            self.hovered.emit(name)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._set_hover(self._under(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hover("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (name := self._under(event.position())):
            self.aimed.emit(name)
