"""Wrappers that spread a model's work."""

from torch.nn.parallel.data_parallel import DataParallel

__all__ = ["DataParallel"]
