"""Weights by URL. This module never uses the network: it reads PyTorch's cache, and says what to put there."""

from __future__ import annotations

import os
import re
from urllib.parse import urlparse

import torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HASH_REGEX = re.compile(r"-([a-f0-9]*)\.")

_directory: str | None = None


def _get_torch_home() -> str:
    cache = os.environ.get("XDG_CACHE_HOME", "~/.cache")
    return os.path.expanduser(os.environ.get("TORCH_HOME", os.path.join(cache, "torch")))


def get_dir() -> str:
    return _directory or os.path.join(_get_torch_home(), "hub")


def set_dir(d: str | os.PathLike[str]) -> None:
    global _directory
    _directory = os.path.expanduser(d)


def download_url_to_file(url: str, dst: str, hash_prefix: str | None = None, progress: bool = True) -> None:
    raise OSError(f"torch.hub does not download files in Magneto. Save {url} as {dst}, and run again.")


def load_state_dict_from_url(
    url: str,
    model_dir: str | None = None,
    map_location: Any = None,
    progress: bool = True,
    check_hash: bool = False,
    file_name: str | None = None,
    weights_only: bool = False,
) -> Any:
    folder = model_dir or os.path.join(get_dir(), "checkpoints")
    path = os.path.join(folder, file_name or os.path.basename(urlparse(url).path))
    if not os.path.exists(path):
        download_url_to_file(url, path)
    return torch.load(path, map_location=map_location, weights_only=weights_only)


def load(repo_or_dir: str, model: str, *args: Any, source: str = "github", **kwargs: Any) -> Any:
    """Calls an entry point of the hubconf.py in a folder."""
    import sys

    if source != "local":
        raise OSError(f"Magneto does not download code. Clone {repo_or_dir}, and pass its folder with source='local'.")
    for setting in ("trust_repo", "force_reload", "verbose", "skip_validation"):
        kwargs.pop(setting, None)
    path = os.path.join(repo_or_dir, "hubconf.py")
    entries: dict[str, Any] = {"__name__": "hubconf", "__file__": path}
    sys.path.insert(0, repo_or_dir)
    try:
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), entries)
        if not callable(entries.get(model)):
            raise RuntimeError(f"Cannot find callable {model} in hubconf")
        return entries[model](*args, **kwargs)
    finally:
        sys.path.remove(repo_or_dir)
