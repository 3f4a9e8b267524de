"""The name of PyTorch's default back end. Programs tune it, and none of that applies to Magneto's."""

from torch._inductor import config as config
