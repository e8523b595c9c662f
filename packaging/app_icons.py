"""Draw the bundle's icon into build/, in each system's format."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImageReader

HERE = Path(__file__).resolve().parent
PICTURE = HERE.parent / "build" / "gmscreen.png"

if __name__ == "__main__":
    app = QGuiApplication(["render", "-platform", "offscreen"])
    PICTURE.parent.mkdir(exist_ok=True)
    reader = QImageReader(str(HERE / "icons" / "app.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(PICTURE))
    picture = Image.open(PICTURE)
    picture.save(PICTURE.with_suffix(".ico"))
    picture.save(PICTURE.with_suffix(".icns"))
    picture.resize((256, 256)).save(PICTURE)  # the size that Linux's icon themes look for
