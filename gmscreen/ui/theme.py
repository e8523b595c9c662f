"""Light and dark, text zoom, and icons in the theme's ink."""

from functools import cache
from string import Template

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.rules.base import Record
from gmscreen.rules.tables import RESOURCES, resource
from gmscreen.store.settings import Theme

ZOOMS = range(-2, 11)  # points, on the system's size


class Colours(Record, frozen=True):
    window: str
    base: str
    raised: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    soft: str
    glow: str
    pill: str
    hp: str
    fp: str
    warn_bar: str
    warn: str
    warn_soft: str
    bad: str
    bad_soft: str
    tick: str


LIGHT = Colours(
    window="#eceef2", base="#ffffff", raised="#f3f4f7", line="#dcdfe6", edge="#b9c0cc",
    text="#1b2029", muted="#565f6e", faint="#9aa2b0", accent="#2b5ccc", on_accent="#ffffff",
    soft="#e0e9fc", glow="#f5f8ff", pill="#d3d8e1", hp="#a9dcb9", fp="#b7cdf6", warn_bar="#f3c368",
    warn="#7a4a00", warn_soft="#fbe3b3",
    bad="#a3231a", bad_soft="#f9d3cf", tick="tick-light",
)  # fmt: skip
DARK = Colours(
    window="#15181d", base="#20242c", raised="#2a2f39", line="#333945", edge="#4b5363",
    text="#e7eaf0", muted="#a5aebd", faint="#687181", accent="#84acff", on_accent="#10141c",
    soft="#2a3957", glow="#232b3b", pill="#454d5c", hp="#2b6344", fp="#34508a", warn_bar="#80601c",
    warn="#f5c97a", warn_soft="#54401a",
    bad="#ffaaa2", bad_soft="#5e2825", tick="tick-dark",
)  # fmt: skip

colours = LIGHT


@cache
def _system_font() -> QFont:
    return QApplication.font()


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def choose(theme: Theme, zoom: int) -> None:
    """An explicit palette on Fusion, since a colour scheme alone does nothing on plain X11."""
    global colours
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if theme == "dark" or (theme == "system" and system_dark) else LIGHT
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (colours.base, (role.Base, role.ToolTipBase)),
        (colours.raised, (role.AlternateBase,)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.soft, (role.Highlight,)),
        (colours.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    font = QFont(_system_font())
    font.setPointSizeF(font.pointSizeF() + min(max(zoom, ZOOMS[0]), ZOOMS[-1]))
    _application().setPalette(palette)
    _application().setFont(font)


def dress(window: QWidget) -> None:
    """Apply the style sheet. Widgets are cheaper to build before this than after."""
    sheet = Template(resource("theme.qss").decode())
    window.setStyleSheet(sheet.substitute(structs.asdict(colours), icons=(RESOURCES / "icons").as_posix()))


@cache
def colour(code: str) -> QColor:
    return QColor(code)


def picture(name: str) -> QPixmap:
    return QPixmap(str(RESOURCES / "icons" / f"{name}.png"))


def icon(name: str, ink: str = "") -> QIcon:
    return _icon(name, ink or colours.text, colours.faint)


@cache
def _icon(name: str, ink: str, faint: str) -> QIcon:
    icon = QIcon()
    for mode, shade in ((QIcon.Mode.Normal, ink), (QIcon.Mode.Disabled, faint)):
        pixmap = picture(name)
        with QPainter(pixmap) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(shade))
            painter.drawRoundedRect(pixmap.rect(), 0, 0)
        icon.addPixmap(pixmap, mode)
    return icon


def bold(font: QFont) -> QFont:
    font = QFont(font)
    font.setBold(True)
    return font


def small(font: QFont) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * 0.92)
    return font
