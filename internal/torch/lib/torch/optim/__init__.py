"""Optimizers, and schedules for their learning rates."""

import sys

from torch.optim.adadelta import Adadelta as Adadelta
from torch.optim.adagrad import Adagrad as Adagrad
from torch.optim.adam import Adam as Adam
from torch.optim.adamw import AdamW as AdamW
from torch.optim.lbfgs import LBFGS as LBFGS
from torch.optim.optimizer import Optimizer as Optimizer
from torch.optim.rmsprop import RMSprop as RMSprop
from torch.optim.sgd import SGD as SGD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __getattr__(name: str) -> "Any":
    """The schedulers and the rarer optimizers wait for their first use."""
    if name in ("Adamax", "NAdam", "RAdam"):
        import torch.optim._adam_variants as variants

        return getattr(variants, name)
    if name != "lr_scheduler":
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    __import__(f"{__name__}.{name}")
    return sys.modules[f"{__name__}.{name}"]
