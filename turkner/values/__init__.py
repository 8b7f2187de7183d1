"""Amounts, dates and identifiers."""
