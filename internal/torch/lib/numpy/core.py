"""The name that numpy._core had before NumPy 2, which older pickles use."""

import sys

from numpy._core import multiarray, numeric

__path__: list[str] = []
sys.modules["numpy.core.multiarray"] = multiarray
sys.modules["numpy.core.numeric"] = numeric
