"""A transformer that labels raw text for the CRF to learn from. No model needs it to run."""
