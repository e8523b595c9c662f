"""The Qt front end. A widget holds no rule, and no state of the game."""

import builtins
from typing import Any

# PySide compiles these from source at every start, which takes a tenth of it. They only write .pyi files.
STUB_WRITERS = ("shibokensupport/signature/lib/enum_sig.py", "shibokensupport/signature/lib/pyi_generator.py")


def _load_qt() -> None:
    """Without two parts of PySide that are of no use here."""
    usual_import, usual_compile = builtins.__import__, builtins.compile

    def sparing(source: Any, filename: Any, *rest: Any, **more: Any) -> Any:
        return usual_compile("" if filename in STUB_WRITERS else source, filename, *rest, **more)

    builtins.compile = sparing
    try:
        import PySide6.QtCore  # noqa: F401
    finally:
        builtins.compile = usual_compile
    # Its import hook, for `__feature__`, keeps the source of every later module, which is 3.7 MB.
    builtins.__import__ = usual_import


_load_qt()
