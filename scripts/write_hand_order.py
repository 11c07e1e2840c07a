"""Writes cpoker/_ranges/order.py: the starting hands by exact equity against a random hand, as `15%` takes them."""

import textwrap
from pathlib import Path

import cpoker
from cpoker._ranges.classes import grid

TARGET = Path(__file__).parents[1] / "cpoker" / "_ranges" / "order.py"


def main() -> None:
    equities = cpoker.equity_by_combo("random")
    by_name = {name: equities[combos[0]] for row in grid() for name, combos in row}
    names = textwrap.fill(" ".join(sorted(by_name, key=lambda name: -by_name[name])), 116)
    heading = "The starting hands by exact equity against a random hand. Written by scripts/write_hand_order.py."
    TARGET.write_text(f'"""{heading}"""\n\nSTRONGEST_FIRST = """\n{names}\n"""\n')


if __name__ == "__main__":
    main()
