"""The drop-ins beside the originals, running the same program."""

import random
from types import ModuleType

import pokerkit
import treys
from hands import HANDS, as_objects, random_rows
from timing import Work, compare, print_header

from cpoker.compat import treys as our_treys
from cpoker.compat.pokerkit import StandardHighHand

DEALS = 5_000
GAMES = 30


def evaluations(library: ModuleType) -> Work:
    evaluator = library.Evaluator()
    deals = [(cards[:2], cards[2:]) for cards in as_objects(random_rows(HANDS, 7), library.Card.new)]

    def work() -> None:
        for hand, board in deals:
            evaluator.evaluate(hand, board)

    return work


def simulation(library: ModuleType) -> Work:
    """Heads-up hold'em, with a new unseeded deck for each deal."""
    evaluator = library.Evaluator()

    def work() -> int:
        wins = 0
        for _ in range(DEALS):
            deck = library.Deck()
            hero, villain, board = deck.draw(2), deck.draw(2), deck.draw(5)
            wins += evaluator.evaluate(hero, board) < evaluator.evaluate(villain, board)
        return wins

    return work


def checked_down(hand_type: type[pokerkit.Hand]) -> Work:
    class Holdem(pokerkit.NoLimitTexasHoldem):
        hand_types = (hand_type,)

    game = Holdem(tuple(pokerkit.Automation), True, 0, (1, 2), 2)

    def work() -> None:
        random.seed(1)  # both play the same deals
        for _ in range(GAMES):
            state = game(200, 6)
            while state.status:
                state.check_or_call()

    return work


if __name__ == "__main__":
    print_header()
    compare("`Evaluator.evaluate`, seven cards", evaluations(our_treys), "treys", evaluations(treys), per=HANDS)
    compare("A heads-up deal: new deck, draw, evaluate", simulation(our_treys), "treys", simulation(treys), per=DEALS)
    ours, theirs = checked_down(StandardHighHand), checked_down(pokerkit.StandardHighHand)
    compare("A six-handed game, checked down to showdown", ours, "PokerKit", theirs, per=GAMES)
