"""Chooses the backend, once, at import."""

import os
from importlib import import_module

from cpoker._typing import TYPE_CHECKING, Any


def load(name: str) -> Any:
    """The backend called "c" or "python". Both can be loaded at once."""
    return import_module({"c": "cpoker._core", "python": "cpoker._pure"}[name])


def _choose() -> Any:
    forced = os.environ.get("CPOKER_BACKEND", "")
    if forced not in ("", "c", "python"):
        raise ImportError(f"CPOKER_BACKEND must be 'c' or 'python', not {forced!r}")
    if os.environ.get("CPOKER_KERNEL", "") not in ("", "portable"):
        raise ImportError(f"CPOKER_KERNEL must be 'portable' or unset, not {os.environ['CPOKER_KERNEL']!r}")
    try:
        return load(forced or "c")
    except ModuleNotFoundError as error:
        if error.name != "cpoker._core":
            raise
        if forced:
            raise ImportError("CPOKER_BACKEND=c, but cpoker was installed without its compiled core") from error
    import warnings

    warnings.warn(
        "cpoker was installed without its compiled core, so it runs on the slower pure-Python backend. "
        "Set CPOKER_BACKEND=python to silence this warning.",
        RuntimeWarning,
        stacklevel=2,
    )
    return load("python")


if TYPE_CHECKING:
    from cpoker import _core as core
    from cpoker._core import Card, Cards
else:
    core = _choose()
    Card, Cards = core.Card, core.Cards

__all__ = ["Card", "Cards", "core", "load"]
