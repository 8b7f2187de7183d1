"""The papers' relation systems, side by side."""
