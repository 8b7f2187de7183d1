"""The two neural relation classifiers, on PyTorch."""
