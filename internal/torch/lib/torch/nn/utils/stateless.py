"""The older home of functional_call."""

from torch.func import functional_call as functional_call
