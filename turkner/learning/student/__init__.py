"""Trains the bundled CRF on more text than CRFsuite can hold, with its gate and its network."""
