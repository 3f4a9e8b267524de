"""Mixed precision for CUDA. With no such device these turn themselves off, as they do in PyTorch."""

from functools import partial

import torch.amp
from torch.amp._per_device import classes_for

autocast, GradScaler = classes_for("cuda")
custom_fwd = partial(torch.amp.custom_fwd, device_type="cuda")
custom_bwd = partial(torch.amp.custom_bwd, device_type="cuda")
