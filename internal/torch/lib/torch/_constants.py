"""The plain values in torch."""

from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi

from torch.torch_version import __version__ as __version__

newaxis = None
