"""The `cpoker` command. Its commands and flags are public; its Python names are not."""

from cpoker.cli._main import main

__all__ = ["main"]
