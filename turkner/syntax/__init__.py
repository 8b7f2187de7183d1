"""Dependency trees: our parser, on spaCy, and the CoNLL-U of any other."""
