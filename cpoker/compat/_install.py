"""Puts the drop-ins in the originals' place."""

import os
import sys
from importlib import import_module

_PACKAGES = ("treys", "deuces")
_SUBMODULES = ("", ".card", ".deck", ".evaluator", ".lookup")
_ON_PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_on_path")


def install() -> None:
    """Makes later imports of treys and deuces give the drop-ins, here and in `multiprocessing` workers."""
    for name in (package + submodule for package in _PACKAGES for submodule in _SUBMODULES):
        sys.modules[name] = import_module(f"cpoker.compat.{name}")
    # A spawned worker inherits sys.path but no modules. The first entry stays, as programs take it for their folder.
    if _ON_PATH not in sys.path:
        sys.path.insert(1, _ON_PATH)
