"""Finds the personal data in a text."""
