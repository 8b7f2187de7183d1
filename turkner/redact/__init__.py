"""Copies of texts without their personal data."""
