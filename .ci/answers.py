"""Prints digests of the compiled core's answers to fixed questions that reach every vector kernel.

They must be the same on every processor, from every compiler. The argument is the kernel that must be in use.
"""

import hashlib
import sys
from itertools import product

import numpy as np

import cpoker
from cpoker._backend import core
from cpoker._games import GAMES

ROWS = 4_000  # several blocks, and part of another
DTYPES = (np.uint8, np.int16, np.int32, np.int64)

random = np.random.RandomState(0)  # NumPy never changes this generator


def show(question, answers):
    print(question, hashlib.sha256(repr(answers).encode()).hexdigest()[:16])


def deal(game, width):
    """Rows from the whole deck, and from narrow ones, in which the rare hands are common."""
    deck = np.array(game.deck)
    decks = (deck, deck[-20:], deck[deck % 4 < 2], np.concatenate([deck[:16], deck[-4:]]))
    return np.concatenate([cards[random.rand(ROWS // len(decks), len(cards)).argsort()[:, :width]] for cards in decks])


def layouts(rows):
    return (np.array(rows, dtype, order=order) for dtype, order in product(DTYPES, "CF"))


def scores():
    for game in GAMES.values():
        for hole, board, low in product(game.hole, game.board, range(1 + game.split)):
            if hole and hole + board in game.together:
                rows = deal(game, hole + board)
                sides = zip(layouts(rows[:, :hole]), layouts(rows[:, hole:]))
                answers = [cpoker.evaluate_many(*side, game=game.name, low=bool(low)).tolist() for side in sides]
                show(f"scores: {game.name}, {hole} + {board} cards, low={low}", answers)


def refusal(rows, hole, game):
    try:
        cpoker.evaluate_many(rows[:, :hole].copy("K"), rows[:, hole:].copy("K"), game=game.name)
    except cpoker.PokerError as error:
        return str(error)
    sys.exit(f"a bad row of {game.name} was scored")


def refusals():
    """One bad card in each row of a block in turn, so that every lane of every vector has to notice."""
    for name, hole, board in (("holdem", 7, 0), ("holdem", 2, 3), ("shortdeck", 2, 5), ("omaha", 6, 5)):
        game, width = GAMES[name], hole + board
        for rows in layouts(deal(game, width)[:600]):
            answers = []
            for row in range(256, 512):
                column, other = random.permutation(width)[:2]
                card = rows[row, column]
                wrapping = [int(card) + (1 << bits) for bits in (6, 7, 8, 16, 32) if bits < 8 * rows.itemsize]
                for bad in (rows[row, other], 52, game.lowest_card - 1, *wrapping):
                    rows[row, column] = np.int64(bad).astype(rows.dtype)
                    answers.append(refusal(rows, hole, game))
                rows[row, column] = card
            show(f"refusals: {name}, {hole} + {board} cards, {rows.dtype}, {rows.strides}", answers)


if __name__ == "__main__":
    if sys.argv[1] != core.KERNEL:
        sys.exit(f"the kernel is {core.KERNEL}, not {sys.argv[1]}")
    scores()
    refusals()
