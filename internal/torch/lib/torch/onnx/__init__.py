"""Magneto runs a model from its source, so it exports none."""

from typing import NoReturn


def is_in_onnx_export() -> bool:
    return False


def export(*args: object, **kwargs: object) -> NoReturn:
    raise NotImplementedError("torch.onnx.export is not implemented")
