"""Helpers for the test programs."""


class raises:
    """Require the block to raise this class, with this text in its message."""

    def __init__(self, kind, text=""):
        self.kind, self.text = kind, text

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        assert kind is not None, f"{self.kind.__name__} was not raised"
        if not issubclass(kind, self.kind):
            return False
        assert self.text in str(error), f"{self.text!r} is not in {str(error)!r}"
        self.error = error
        return True
