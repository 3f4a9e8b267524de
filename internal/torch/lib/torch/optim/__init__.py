"""Optimizers, and schedules for their learning rates."""

from torch.optim import lr_scheduler as lr_scheduler
from torch.optim.adadelta import Adadelta as Adadelta
from torch.optim.adagrad import Adagrad as Adagrad
from torch.optim.adam import Adam as Adam
from torch.optim.adamw import AdamW as AdamW
from torch.optim.lbfgs import LBFGS as LBFGS
from torch.optim.optimizer import Optimizer as Optimizer
from torch.optim.rmsprop import RMSprop as RMSprop
from torch.optim.sgd import SGD as SGD
