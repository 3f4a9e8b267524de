"""The settings. One that a variable decides follows os.environ, until a program assigns to it."""

from __future__ import annotations

from huggingface_hub._native import environment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONFIG_NAME = "config.json"
DEFAULT_REVISION = "main"
PYTORCH_WEIGHTS_NAME = "pytorch_model.bin"
SAFETENSORS_INDEX_FILE = "model.safetensors.index.json"
SAFETENSORS_SINGLE_FILE = "model.safetensors"
REPO_TYPE_DATASET, REPO_TYPE_MODEL, REPO_TYPE_SPACE = "dataset", "model", "space"


def __getattr__(name: str) -> Any:
    try:
        return environment()["HF_HUB_CACHE" if name == "HUGGINGFACE_HUB_CACHE" else name]
    except KeyError:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}") from None
