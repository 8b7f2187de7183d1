"""The entity stage: tagging with a trained CRF. Training is in `turkner.learning`."""
