"""Fourier transforms."""

from torch._C._fft import *  # noqa: F403
