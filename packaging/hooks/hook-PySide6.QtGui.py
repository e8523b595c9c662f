"""Choose Qt's plugins before their libraries are traced: the rest would bring QML, GTK and networking."""

from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

WANTED = (
    *(f"platforms/*q{name}*" for name in ("xcb", "wayland", "windows", "cocoa", "offscreen")),
    *(f"imageformats/*q{name}.*" for name in ("gif", "jpeg", "webp")),  # portraits; PNG is built in
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platformthemes/*xdgdesktopportal*",  # the desktop's own file dialogs, and its dark mode
    "wayland-decoration-client/*bradient*",
    "wayland-shell-integration/*xdg-shell*",
)

hiddenimports, found, _translations = add_qt6_dependencies(__file__)
binaries = [
    (file, folder)
    for file, folder in found
    if any(fnmatch(Path(file).as_posix(), f"*/{pattern}") for pattern in WANTED)
]
