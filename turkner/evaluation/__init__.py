"""Scores against labelled text. Nothing here runs a model: it takes Docs or a callable."""
