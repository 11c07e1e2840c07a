"""Flags that several commands share."""

from argparse import ArgumentParser

from cpoker._games import GAMES


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument("--game", default="holdem", type=str.lower, help=f"{', '.join(GAMES)} (default: holdem)")


def add_cards(parser: ArgumentParser, flag: str, meaning: str) -> None:
    """Given twice, the flag adds up: no card that was typed is dropped."""
    parser.add_argument(flag, action="append", default=[], metavar="CARDS", help=meaning)


def add_board(parser: ArgumentParser) -> None:
    add_cards(parser, "--board", "the community cards, such as Qs7s2d")


def joined(words: list[str]) -> str:
    return " ".join(words)
