"""Mixed precision."""

from torch.amp._functions import custom_bwd as custom_bwd
from torch.amp._functions import custom_fwd as custom_fwd
from torch.amp.autocast_mode import autocast as autocast
from torch.amp.autocast_mode import is_autocast_available as is_autocast_available
from torch.amp.grad_scaler import GradScaler as GradScaler
