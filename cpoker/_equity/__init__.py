"""Equity: reading the question, choosing a method, running it in chunks, and reporting."""
