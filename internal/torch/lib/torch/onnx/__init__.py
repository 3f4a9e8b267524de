"""Magneto runs a model from its source, so it exports none."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "exporting to ONNX is not implemented")


def is_in_onnx_export() -> bool:
    return False


def register_custom_op_symbolic(symbolic_name: str, symbolic_fn: object, opset_version: int) -> None:
    """Only an export would call it."""
