"""A drop-in for deuces 0.2.1."""

from cpoker.compat.deuces import card, deck, evaluator, lookup
from cpoker.compat.deuces.card import Card
from cpoker.compat.deuces.deck import Deck
from cpoker.compat.deuces.evaluator import Evaluator

__all__ = ["Card", "Deck", "Evaluator", "card", "deck", "evaluator", "lookup"]
