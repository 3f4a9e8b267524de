"""Optimizers, and schedules for their learning rates."""

from torch.nn._lazy import on_demand
from torch.optim.adadelta import Adadelta as Adadelta
from torch.optim.adagrad import Adagrad as Adagrad
from torch.optim.adam import Adam as Adam
from torch.optim.adamw import AdamW as AdamW
from torch.optim.lbfgs import LBFGS as LBFGS
from torch.optim.optimizer import Optimizer as Optimizer
from torch.optim.rmsprop import RMSprop as RMSprop
from torch.optim.sgd import SGD as SGD

# The schedulers and the rarer optimizers wait for their first use.
__getattr__ = on_demand(
    __name__,
    dict.fromkeys(("Adamax", "NAdam", "RAdam"), "_adam_variants")
    | dict.fromkeys(("ASGD", "Adafactor", "Muon", "Rprop"), "_rare"),
    ("lr_scheduler", "swa_utils"),
)
