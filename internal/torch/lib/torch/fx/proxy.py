"""Where libraries look for Proxy."""

from torch.fx._symbolic_trace import Proxy as Proxy
