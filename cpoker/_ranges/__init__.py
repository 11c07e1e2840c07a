"""Weighted ranges of two-card hands, and their text."""
