"""What this build of torch is made for."""

from torch.torch_version import __version__ as __version__

cuda = None
hip = None
xpu = None
debug = False
