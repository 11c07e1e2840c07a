"""Reads whatever is given as cards, and checks it.

Each backend reads plain, valid input by itself. Everything else comes here, which is why both give the same errors.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import index

from cpoker._errors import CardCountError, DuplicateCardError, InvalidCardError, PokerError, located, quote
from cpoker._games import Game, find_game
from cpoker._text import NAMES, UNKNOWN, parse_cards
from cpoker._typing import Any, SupportsIndex, TypeAlias

CardLike: TypeAlias = str | SupportsIndex
CardsLike: TypeAlias = CardLike | Iterable[CardLike]

MAX_CARDS = 52
MAX_HANDS = 52

_NO_CARDS = ()


def read_card(card: object) -> int:
    """The id of a Card, of an id, or of text that names one card."""
    if isinstance(card, str):
        cards = parse_cards(card)
        if len(cards) != 1:
            raise InvalidCardError(f"{quote(card)} is not one card")
        return cards[0]
    number = _as_integer(card)
    if number is None:
        raise TypeError(f"a card is a Card, text or an id, not {type(card).__name__} {quote(card)}")
    if not 0 <= number < 52:
        raise InvalidCardError(f"card id {quote(number)} is out of range 0 to 51")
    return number


def read_cards(cards: object, where: str = "", *, unknown: bool = False) -> list[int]:
    """The ids of distinct cards. No more of an iterable is taken than a deck could hold."""
    try:
        if isinstance(cards, str):
            ids = parse_cards(cards, unknown=unknown)
            return ids if len(set(ids)) == len(ids) else _distinct(ids)
        return [] if cards is _NO_CARDS else _distinct(_each_card(cards, unknown))
    except (PokerError, TypeError) as error:
        if where and _is_ours(error):
            raise located(error, where) from None
        raise


def read_pieces(pieces: Iterable[object]) -> list[int]:
    """The arguments of `Cards(...)`: each is a card or several."""
    return _distinct(
        card
        for piece in pieces
        for card in (_each_card(piece, False) if _as_integer(piece) is None else [read_card(piece)])
    )


def read_hand(cards: object, board: object, game: object, low: object) -> tuple[Game, list[int], list[int]]:
    """One player's cards and the board, fit to be scored in this game."""
    rules = find_game(game, low)
    hole, shared = read_cards(cards), read_cards(board, "board")
    check_apart({"the hand": hole, "the board": shared})
    check_board(rules, shared)
    check_hand(rules, hole, len(shared))
    return rules, hole, shared


def read_showdown(hands: object, board: object, game: object, low: object) -> tuple[Game, list[list[int]], list[int]]:
    """Every player's cards and the board, fit to be scored in this game."""
    rules = find_game(game, low)
    listed = read_list(hands, "hands", MAX_HANDS)
    if not listed:
        raise PokerError("there are no hands to compare")
    holes = {f"player {seat}": read_cards(hand, f"player {seat}") for seat, hand in enumerate(listed)}
    shared = read_cards(board, "board")
    check_apart({**holes, "the board": shared})
    check_board(rules, shared)
    for player, hole in holes.items():
        if not hole:
            raise CardCountError(f"{player}: no cards")
        check_hand(rules, hole, len(shared), player)
    return rules, list(holes.values()), shared


def read_list(items: object, what: str, limit: int) -> list[Any]:
    """An ordered collection of players or the like, refused at `limit` without being read whole."""
    listed = list(islice(in_order(items, what), limit + 1))
    if len(listed) > limit:
        raise PokerError(f"too many {what}: the limit is {limit}")
    return listed


def in_order(items: object, what: str) -> Iterable[Any]:
    """Something whose items have places that a result can refer to. A table gives its rows."""
    if type(items) is list:
        return items
    if hasattr(items, "__array__"):
        items = read_array(items, what)
    if isinstance(items, str | bytes | Mapping | set | frozenset) or not isinstance(items, Iterable):
        raise TypeError(f"{what} must be a list, not {type(items).__name__}")
    return items


def read_array(values: Any, what: str) -> Any:
    """`numpy.asarray`, which by itself would drop a mask in silence."""
    import numpy as np

    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise PokerError(f"some of the {what} are masked")
    return np.asarray(values)


def read_integer(value: object, name: str, least: int | None = None) -> int:
    """A whole-number argument. Bools and floats are refused."""
    number = _as_integer(value)
    if number is None:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__} {quote(value)}")
    if least is not None and number < least:
        raise PokerError(f"{name} must be at least {least}, not {quote(number)}")
    return number


def read_real(value: object, name: str, *, bools: bool = False) -> float:
    """A numeric argument of any type, NaN included. Text is refused."""
    if not hasattr(value, "__float__") or isinstance(value, str) or (_is_bool(value) and not bools):
        raise TypeError(f"{name} must be a number, not {type(value).__name__} {quote(value)}")
    try:
        return float(value)
    except OverflowError:
        return float("inf")


def check_apart(places: Mapping[str, Iterable[int]]) -> None:
    """No card lies in two of these named places."""
    seen: dict[int, str] = {}
    for place, cards in places.items():
        for card in cards:
            if card in seen and card != UNKNOWN:
                raise DuplicateCardError(f"{NAMES[card]} appears twice: {seen[card]} and {place} both have it")
            seen[card] = place


def check_deck(game: Game, cards: Iterable[int], where: str = "") -> None:
    """Every card belongs to this game's deck."""
    for card in cards:
        if UNKNOWN != card < game.lowest_card:
            lowest = NAMES[game.lowest_card][0]
            raise InvalidCardError(
                _at(where, f"{NAMES[card]} is not in the {game.name} deck, which runs {lowest} to A")
            )


def check_count(game: Game, count: int, allowed: range, what: str, where: str = "") -> None:
    """`count` is one of the `allowed` numbers of `what`."""
    if count not in allowed:
        wanted = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0] or "no")
        raise CardCountError(_at(where, f"{game.name} takes {wanted} {what}, not {count}"))


def check_board(game: Game, board: Sequence[int]) -> None:
    check_deck(game, board, "board")
    check_count(game, len(board), game.board, "board cards")


def check_hand(game: Game, hole: Sequence[int], board_size: int, where: str = "") -> None:
    check_deck(game, hole, where)
    check_hand_size(game, len(hole), board_size, where)


def check_hand_size(game: Game, hole_size: int, board_size: int, where: str = "") -> None:
    if game.two_from_hole:
        check_count(game, hole_size, game.hole, "hole cards", where)
    what = "cards with the board" if board_size else "cards"
    check_count(game, hole_size + board_size, game.together, what, where)


def _at(where: str, message: str) -> str:
    return f"{where}: {message}" if where else message


def _is_ours(error: Exception) -> bool:
    """A caller's own subclass, raised by their iterator, passes through untouched."""
    return type(error).__module__ in ("builtins", "cpoker")


def _is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # Python's and NumPy's


def _as_integer(value: object) -> int | None:
    if _is_bool(value):
        return None
    try:
        return index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def _each_card(cards: object, unknown: bool) -> Iterator[int]:
    if isinstance(cards, str):
        yield from parse_cards(cards, unknown=unknown)
    elif isinstance(cards, bytes | bytearray | Mapping):
        raise TypeError(f"cards must be text or an iterable of cards, not {type(cards).__name__}")
    elif isinstance(cards, Iterable):
        if (dimensions := getattr(cards, "ndim", 1)) != 1:  # iterating a DataFrame would give its column labels
            raise TypeError(f"cards must be one row, not {dimensions} dimensions of {type(cards).__name__}")
        for item in cards:
            if not isinstance(item, str):
                yield read_card(item)
            elif named := parse_cards(item, unknown=unknown):
                yield from named
            else:
                raise InvalidCardError(f"{quote(item)} is not a card")
    elif hasattr(cards, "suit"):  # a lone Card of either backend; a lone int is more likely a score
        yield read_card(cards)
    else:
        raise TypeError(f"cards must be text or an iterable of cards, not {type(cards).__name__}")


def _distinct(cards: Iterable[int]) -> list[int]:
    ids: list[int] = []
    for card in cards:
        if len(ids) == MAX_CARDS:
            raise CardCountError(f"too many cards: the limit is {MAX_CARDS}")
        if card in ids and card != UNKNOWN:
            raise DuplicateCardError(f"{NAMES[card]} appears twice: as cards {ids.index(card) + 1} and {len(ids) + 1}")
        ids.append(card)
    return ids
