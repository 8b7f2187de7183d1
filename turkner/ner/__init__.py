"""The entity stage: features, the CRF, its training and its decoding."""
