"""Judges a hand evaluator by the rules of poker. `cpoker conformance` does the same from the command line."""

from cpoker.conformance._against import assert_conforms

__all__ = ["assert_conforms"]

assert_conforms.__module__ = __name__
