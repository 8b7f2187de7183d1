"""Turkish casing, tokens and sentences."""
