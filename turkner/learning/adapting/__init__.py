"""Builds on a trained model, without its training data."""
