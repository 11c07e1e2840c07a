"""What `settle` takes, and what it gives."""

from __future__ import annotations

from collections.abc import Iterable

from cpoker._backend import Cards
from cpoker._cards import as_cards
from cpoker._inputs import CardsLike
from cpoker._record import Record
from cpoker._typing import final


@final
class Seat(Record):
    """One player at the end of a hand. The chips are checked when it is settled, so that errors can name the seat."""

    __slots__ = ("cards", "paid", "folded", "dead")  # noqa: RUF023
    cards: Cards
    """The player's own cards. They may be left out by one who folded, or who was the last standing."""
    paid: int
    """All that the seat put in."""
    folded: bool
    dead: int
    """The part of `paid` that was no bet, such as a big-blind ante. It joins the main pot."""

    def __init__(self, cards: CardsLike | None = None, paid: int = 0, *, folded: bool = False, dead: int = 0) -> None:
        if isinstance(folded, str):  # "False" would be true
            raise TypeError("folded must be True or False, not text")
        self._fill(as_cards(() if cards is None else cards), paid, bool(folded), dead)


@final
class Pot(Record):
    """The main pot or a side pot. Seats are given by their indices."""

    __slots__ = ("amount", "contenders", "winners", "low_winners", "payouts")  # noqa: RUF023
    amount: int
    """Its chips, after any rake."""
    contenders: tuple[int, ...]
    winners: tuple[int, ...]
    """Those who take it, or its high half."""
    low_winners: tuple[int, ...]
    payouts: tuple[int, ...]
    """What it pays each seat."""

    def __init__(
        self,
        amount: int,
        contenders: Iterable[int],
        winners: Iterable[int],
        low_winners: Iterable[int],
        payouts: Iterable[int],
    ) -> None:
        self._fill(amount, tuple(contenders), tuple(winners), tuple(low_winners), tuple(payouts))


@final
class Settlement(Record):
    """Where every chip went. The payouts and the rake sum to what was paid."""

    __slots__ = ("payouts", "returned", "pots", "rake")  # noqa: RUF023
    payouts: tuple[int, ...]
    """All that each seat takes from the table, returned bets included."""
    returned: tuple[int, ...]
    """The part of each payout that is the seat's own unmatched bet."""
    pots: tuple[Pot, ...]
    """The main pot, then the side pots."""
    rake: int

    def __init__(self, payouts: Iterable[int], returned: Iterable[int], pots: Iterable[Pot], rake: int) -> None:
        self._fill(tuple(payouts), tuple(returned), tuple(pots), rake)
