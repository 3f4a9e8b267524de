"""The name of the part of PyTorch that derives backward graphs. Programs tune it."""
