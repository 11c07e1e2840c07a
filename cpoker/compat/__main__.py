"""`python -m cpoker.compat script.py [args]` runs a script with the drop-ins installed."""

import builtins
import os
import sys
from types import ModuleType

from cpoker.compat import install

_USAGE = "usage: python -m cpoker.compat script.py [args]"


def _main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(f"{_USAGE}\n\nRuns a script with cpoker in place of treys and deuces.")
        return 0
    if not arguments or arguments[0].startswith("-"):
        print(_USAGE, file=sys.stderr)
        return 2
    try:
        with open(arguments[0], "rb") as file:
            source = file.read()
    except OSError as error:
        print(f"cpoker.compat: cannot open {arguments[0]!r}: {error.strerror}", file=sys.stderr)
        return 2
    install()
    _run(source, arguments)
    return 0


def _run(source: bytes, arguments: list[str]) -> None:
    """As `python script.py` does. With runpy, the script would stop being `__main__` before its threads end."""
    path = os.path.abspath(arguments[0])
    sys.argv[:] = arguments
    if not (sys.flags.isolated or getattr(sys.flags, "safe_path", False)):
        sys.path[0] = os.path.dirname(os.path.realpath(path))
    script = sys.modules["__main__"] = ModuleType("__main__")
    vars(script).update(__file__=path, __builtins__=builtins)
    exec(compile(source, path, "exec", dont_inherit=True), vars(script))


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
