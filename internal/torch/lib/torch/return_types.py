"""The named tuples that operators with several results give."""

from torch._C import _return_types

globals().update(_return_types())
