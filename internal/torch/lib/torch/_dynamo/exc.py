"""The errors of graph capture."""


class TorchDynamoException(RuntimeError):
    """The base of the compiler's errors."""


class Unsupported(TorchDynamoException):
    """A function that was compiled with `fullgraph=True` breaks the graph."""


class RecompileError(TorchDynamoException):
    """A guard failed while `config.error_on_recompile` was set."""


class InvalidBackend(TorchDynamoException):
    """No backend has this name."""

    def __str__(self) -> str:
        return f"Invalid backend: {self.args[0]!r}, see `torch._dynamo.list_backends()` for available backends."


class FailOnRecompileLimitHit(Exception):
    """A function needs more recompilations than `config.recompile_limit`, and may not run eagerly."""
