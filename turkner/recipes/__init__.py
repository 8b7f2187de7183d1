"""Builds the bundled model from a recipe and a data folder. Never imported when tagging."""
