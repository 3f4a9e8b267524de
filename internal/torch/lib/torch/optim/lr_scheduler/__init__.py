"""Schedules for learning rates. Their attributes have the names that PyTorch's checkpoints use."""

from torch.optim.lr_scheduler._base import LRScheduler as LRScheduler
from torch.optim.lr_scheduler._combined import ChainedScheduler as ChainedScheduler
from torch.optim.lr_scheduler._combined import SequentialLR as SequentialLR
from torch.optim.lr_scheduler._cycles import CosineAnnealingWarmRestarts as CosineAnnealingWarmRestarts
from torch.optim.lr_scheduler._cycles import CyclicLR as CyclicLR
from torch.optim.lr_scheduler._cycles import OneCycleLR as OneCycleLR
from torch.optim.lr_scheduler._decay import ConstantLR as ConstantLR
from torch.optim.lr_scheduler._decay import CosineAnnealingLR as CosineAnnealingLR
from torch.optim.lr_scheduler._decay import ExponentialLR as ExponentialLR
from torch.optim.lr_scheduler._decay import LinearLR as LinearLR
from torch.optim.lr_scheduler._decay import MultiStepLR as MultiStepLR
from torch.optim.lr_scheduler._decay import PolynomialLR as PolynomialLR
from torch.optim.lr_scheduler._decay import StepLR as StepLR
from torch.optim.lr_scheduler._functions import LambdaLR as LambdaLR
from torch.optim.lr_scheduler._functions import MultiplicativeLR as MultiplicativeLR
from torch.optim.lr_scheduler._plateau import ReduceLROnPlateau as ReduceLROnPlateau

_LRScheduler = LRScheduler
