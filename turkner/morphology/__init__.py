"""A fast morphological analyzer, and its compiler from zeyrek."""
