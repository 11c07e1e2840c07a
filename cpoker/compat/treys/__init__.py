"""A drop-in for treys 0.1.8."""

from cpoker.compat.treys import card, deck, evaluator, lookup
from cpoker.compat.treys.card import Card
from cpoker.compat.treys.deck import Deck
from cpoker.compat.treys.evaluator import Evaluator, PLOEvaluator

__all__ = ["Card", "Deck", "Evaluator", "PLOEvaluator", "card", "deck", "evaluator", "lookup"]
