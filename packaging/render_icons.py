"""Render packaging/icons into resources/icons. PNG keeps Qt's SVG library out of the program's start."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImageReader

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    app = QGuiApplication(["render", "-platform", "offscreen"])
    for drawing in (HERE / "icons").glob("*.svg"):
        reader = QImageReader(str(drawing))
        reader.setScaledSize(QSize(64, 64) if drawing.stem == "app" else QSize(32, 32))
        reader.read().save(str(HERE.parent / "resources" / "icons" / f"{drawing.stem}.png"))
