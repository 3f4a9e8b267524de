"""Building a layer whose weights are about to be loaded."""

from __future__ import annotations

from _thread import get_ident

import torch
from torch.nn import init

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def skip_init(module_cls: type, *args: Any, **kwargs: Any) -> Any:
    """The weights that nn.init would draw are left undefined, and the random stream stays where it was."""
    state = torch.default_generator.get_state()
    init._skipping.append(get_ident())
    try:
        return module_cls(*args, **kwargs)
    finally:
        init._skipping.remove(get_ident())
        torch.default_generator.set_state(state)
