"""Where both of the bundle's programs start."""

import runpy
import sys

from gmscreen.__main__ import main

# Here sys.executable is the bundle itself, so it answers the line that errands.pdf_by_child gives Python.
if sys.argv[1:] == ["-m", "gmscreen.ui.paper"]:
    runpy.run_module(sys.argv[2], run_name="__main__")
else:
    sys.exit(main())
