"""From features to spans: weights, the gate, tag scores and the best path."""
