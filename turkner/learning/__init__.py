"""Making a model of your own: training, validating, choosing what to label, explaining."""
