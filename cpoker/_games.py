"""What each game deals, and how it orders the shapes. How a hand is scored is each backend's business."""

from __future__ import annotations

from enum import IntEnum

from cpoker._errors import PokerError, quote
from cpoker._typing import Literal, NamedTuple


class Category(IntEnum):
    """The shape of a hand. Games order the shapes differently, so compare hands, not categories."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


Scale = Literal["high", "shortdeck", "shortdeck-trips", "ace-to-five", "eight-or-better", "deuce-to-seven", "badugi"]
"""An order of hands. Games on one scale give the same five cards the same score."""


class Game(NamedTuple):
    name: str
    scale: Scale
    hole: range
    """How many cards of their own a player may show for scoring."""
    board: range
    together: range
    """How many there may be of both."""
    dealt: range
    """How many cards of their own a player holds at showdown."""
    split: bool = False
    """Half of the pot goes to the best eight-or-better low."""
    two_from_hole: bool = False
    lowest_card: int = 0

    @property
    def full_board(self) -> int:
        return 5 if self.board[-1] else 0

    @property
    def deck(self) -> range:
        return range(self.lowest_card, 52)

    def scale_of(self, low: bool) -> Scale:
        return "eight-or-better" if low else self.scale


def _from(fewest: int, most: int) -> range:
    return range(fewest, most + 1)


def _like_holdem(name: str, scale: Scale, lowest_card: int = 0) -> Game:
    return Game(name, scale, _from(0, 7), _from(0, 7), _from(1, 7), _from(2, 2), lowest_card=lowest_card)


def _like_omaha(name: str, split: bool = False) -> Game:
    return Game(name, "high", _from(4, 6), _from(3, 5), _from(7, 11), _from(4, 6), split, two_from_hole=True)


def _boardless(name: str, scale: Scale, cards: range, split: bool = False) -> Game:
    return Game(name, scale, cards, _from(0, 0), cards, cards[-1:], split)


_SIX_OF_CLUBS = 16

GAMES = {
    game.name: game
    for game in (
        _like_holdem("holdem", "high"),
        _boardless("draw", "high", _from(5, 5)),
        _like_holdem("shortdeck", "shortdeck", _SIX_OF_CLUBS),
        _like_holdem("shortdeck-trips", "shortdeck-trips", _SIX_OF_CLUBS),
        _like_omaha("omaha"),
        _like_omaha("omaha8", split=True),
        _boardless("stud", "high", _from(5, 7)),
        _boardless("stud8", "high", _from(5, 7), split=True),
        _boardless("razz", "ace-to-five", _from(5, 7)),
        _boardless("deuce7", "deuce-to-seven", _from(5, 5)),
        _boardless("badugi", "badugi", _from(4, 4)),
    )
}


def find_game(name: object, low: object = False) -> Game:
    """The game of this name. With `low`, it must have a low half."""
    if not isinstance(name, str):
        raise TypeError(f"game must be a name such as 'holdem', not {type(name).__name__}")
    if name not in GAMES:
        raise PokerError(f"unknown game {quote(name)}; the games are {', '.join(GAMES)}")
    game = GAMES[name]
    if low and not game.split:
        split_games = " and ".join(other.name for other in GAMES.values() if other.split)
        raise PokerError(f"{game.name} has no low half; low=True is for {split_games}")
    return game
