"""Streams of any size: on one core, on several, and on a cluster."""
