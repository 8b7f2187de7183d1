"""Finding more pairs like a few examples, by the patterns of their contexts (after Knoth)."""
