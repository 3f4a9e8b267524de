"""Any setting may be set here, and has no effect."""

from types import SimpleNamespace

cpp, cuda, trace, triton = (SimpleNamespace() for _ in range(4))
