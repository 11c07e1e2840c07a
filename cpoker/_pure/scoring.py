"""Single hands, showdowns and arrays of hands."""

from collections.abc import Iterable
from typing import Any

from cpoker._games import GAMES
from cpoker._inputs import CardsLike, read_hand, read_showdown
from cpoker._pure.cards import Cards
from cpoker._pure.games import scorers
from cpoker._pure.high import score_high
from cpoker._pure.sets import CARD_BITS, hand_of

_SEQUENCES = frozenset((list, tuple, Cards))
_NO_BOARD = ()
_ROWS_AT_ONCE = 1024


def evaluate(cards: CardsLike, board: CardsLike = _NO_BOARD, *, game: str = "holdem", low: bool = False) -> int:
    """The score of the best hand that `cards` make with `board`. Higher wins, and equal ties."""
    if game == "holdem" and not low and type(cards) in _SEQUENCES:
        # The commonest call, up to seven Card objects, skips the general reader.
        together: Any = cards if board is _NO_BOARD else _join(cards, board)
        try:
            if (size := len(together)) == 7:
                a, b, c, d, e, f, g = together
                hand = a._bit + b._bit + c._bit + d._bit + e._bit + f._bit + g._bit
            else:
                hand = sum([card._bit for card in together[:7]])
        except (AttributeError, ValueError):  # not Card objects; or another thread has resized the list
            pass
        else:
            if hand.bit_count() == size > 0:  # a repeat carries, and so leaves fewer bits
                return score_high(hand, 0)
    rules, hole, shared = read_hand(cards, board, game, low)
    return scorers(rules.name)[bool(low)](hand_of(hole), hand_of(shared))


def _join(cards: Any, board: Any) -> tuple[object, ...]:
    return (*cards, *board) if type(board) in _SEQUENCES and len(cards) + len(board) <= 7 else ()


def winners(
    hands: Iterable[CardsLike], board: CardsLike = (), *, game: str = "holdem", low: bool = False
) -> tuple[int, ...]:
    """The indices of the best of `hands`: several on a tie, and none if no hand has a qualifying low."""
    rules, holes, shared = read_showdown(hands, board, game, low)
    score, board_hand = scorers(rules.name)[bool(low)], hand_of(shared)
    scores = [score(hand_of(hole), board_hand) for hole in holes]
    best = max(scores)
    return tuple(seat for seat, each in enumerate(scores) if each == best != 0)


def score_rows(cards: Any, board: Any, out: Any, game: str, low: bool, portable: bool = False) -> int:
    """Scores two (n, k) arrays of native integers into n int32s. Gives the index of the first bad row, or -1."""
    score = scorers(game)[low]
    size = cards.shape[1] + board.shape[1]
    bit_of = {card: CARD_BITS[card] for card in GAMES[game].deck}.get
    for first in range(0, len(out), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        scores: list[int] = []
        for hole_ids, board_ids in zip(cards[part].tolist(), board[part].tolist()):
            hole = shared = 0
            for card in hole_ids:
                hole |= bit_of(card, 0)
            for card in board_ids:
                shared |= bit_of(card, 0)
            if (hole | shared).bit_count() != size:  # a repeat, or an id that is not in the deck
                return first + len(scores)
            scores.append(score(hole, shared))
        out[part] = scores
    return -1
