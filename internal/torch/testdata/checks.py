"""Helpers for the test programs, which run alike under PyTorch."""

import torch


class raises:
    """The block must raise this class of exception, with this text in its message."""

    def __init__(self, kind, text=""):
        self.kind, self.text = kind, text

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        assert kind is not None, f"no {self.kind.__name__}"
        if not issubclass(kind, self.kind):
            return False
        assert self.text in str(error), f"{self.text!r} is not in {str(error)!r}"
        return True


def same(actual, expected, dtype=None, tolerance=0.0):
    """The tensor must hold these values, given as a tensor or as nested lists."""
    if not isinstance(expected, torch.Tensor):
        expected = torch.tensor(expected, dtype=dtype or actual.dtype)
    assert actual.dtype == expected.dtype, f"{actual.dtype}, not {expected.dtype}"
    assert actual.shape == expected.shape, f"{actual.shape}, not {expected.shape}"
    for a, b in zip(actual.reshape(-1).tolist(), expected.reshape(-1).tolist()):
        close = a == b or (a != a and b != b) or abs(a - b) <= tolerance * max(abs(b), 1) < float("inf")
        assert close, f"{actual.tolist()}, not {expected.tolist()}"
