"""Building a layer whose weights are about to be loaded."""

from typing import Any

import torch


def skip_init(module_cls: type, *args: Any, **kwargs: Any) -> Any:
    """The weights are drawn all the same, but the random stream stays where it was, as it does in PyTorch."""
    with torch.random.fork_rng():
        return module_cls(*args, **kwargs)
