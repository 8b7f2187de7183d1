"""A Markov logic network, after Han et al.: weighted formulas that can be read."""
