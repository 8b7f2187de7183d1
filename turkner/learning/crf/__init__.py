"""The trainer of `full` models: a CRF with a gate and a network, on partial labels."""
