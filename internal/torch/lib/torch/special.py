"""Special functions."""

from torch._C._special import *  # noqa: F403
