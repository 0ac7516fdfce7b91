"""The two models, in PyTorch."""
