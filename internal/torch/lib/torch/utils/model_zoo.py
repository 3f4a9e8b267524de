"""Older names for parts of torch.hub."""

from typing import Any

from torch.hub import load_state_dict_from_url

load_url = load_state_dict_from_url


def tqdm(*args: Any, **kwargs: Any) -> Any:
    """Imports the tqdm package only when a bar is drawn."""
    return __import__("tqdm").tqdm(*args, **kwargs)
