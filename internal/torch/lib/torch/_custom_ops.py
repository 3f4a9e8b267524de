"""The predecessor of torch.library, which torchvision still imports."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "use torch.library")
