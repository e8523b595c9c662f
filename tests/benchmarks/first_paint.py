"""Open a bare Qt window, or gmscreen, and print the clock and the memory once it is painted."""

import gc
import os
import sys
import time

lazy from PySide6.QtWidgets import QApplication, QMainWindow


def report(app, window, done):
    """When the window has been painted, and when `done` holds."""
    while not window.windowHandle().isExposed():  # it is painted as it is exposed
        app.processEvents()
    first = time.time()
    while not done():
        app.processEvents()
    app.processEvents()
    whole = time.time()
    while time.time() < whole + 0.3:  # let memory settle
        app.processEvents()
        time.sleep(0.01)
    with open("/proc/self/status") as status:  # noqa: PTH123 - pathlib would slow the bare window
        print(first, whole, next(line.split()[1] for line in status if line.startswith("VmRSS")), flush=True)
    os._exit(0)


if sys.argv[1] == "bare":
    bare_app, bare = QApplication([]), QMainWindow()
    bare.resize(1366, 768)
    bare.show()
    report(bare_app, bare, lambda: True)
else:
    from gmscreen.__main__ import main

    def run(app):
        window = next(widget for widget in app.topLevelWidgets() if isinstance(widget, QMainWindow))
        report(app, window, lambda: window.filled)

    gc.disable()  # as `main` does before it loads Qt
    import gmscreen.ui  # noqa: F401 - it loads Qt in its own way

    QApplication.exec = run
    main()
