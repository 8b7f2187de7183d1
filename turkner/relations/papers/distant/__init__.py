"""Distant supervision: training data from a table of facts and raw text."""
