"""Typed relations between the entities of a sentence."""
