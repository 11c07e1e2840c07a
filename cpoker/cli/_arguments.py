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


def add_dead(parser: ArgumentParser) -> None:
    add_cards(parser, "--dead", "cards that are out of the deck")


def add_threads(parser: ArgumentParser) -> None:
    parser.add_argument("--threads", type=int, help="how many to use (default: one for each core)")


def joined(words: list[str]) -> str:
    return " ".join(words)
