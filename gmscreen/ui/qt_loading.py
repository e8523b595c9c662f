"""Loading PySide without the parts that the window does not use."""

import builtins
import sys
from functools import partial
from types import ModuleType
from typing import Any

# PySide compiles these from source at every start, which takes a tenth of it. They word the error for a
# wrong argument and write .pyi files. `mapping` cannot wait, since its C++ side reads that one at once.
PUT_OFF = {
    f"shibokensupport/signature/{name}.py"
    for name in ("errorhandler", "layout", "parser", "lib/enum_sig", "lib/pyi_generator")
}


def load_qt() -> None:
    usual_import, usual_compile, sources = builtins.__import__, builtins.compile, {}

    def sparing(source: Any, filename: Any, *rest: Any, **more: Any) -> Any:
        if filename in PUT_OFF:
            sources[filename], source = source, ""
        return usual_compile(source, filename, *rest, **more)

    builtins.compile = sparing
    try:
        import PySide6
    finally:
        builtins.compile = usual_compile
    for filename, source in sources.items():
        module = sys.modules[filename.removesuffix(".py").replace("/", ".")]
        vars(module)["__getattr__"] = partial(_first_use, module, source, filename)

    import PySide6.QtCore  # noqa: F401

    # Its import hook, for `__feature__`, keeps the source of every later module, which is 3.7 MB.
    builtins.__import__ = usual_import


def _first_use(module: ModuleType, source: bytes, filename: str, name: str) -> Any:
    del vars(module)["__getattr__"]
    exec(compile(source, filename, "exec"), vars(module))
    return getattr(module, name)
