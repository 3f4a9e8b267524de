"""Mixed precision."""

from torch.amp.autocast_mode import autocast as autocast
from torch.amp.autocast_mode import is_autocast_available as is_autocast_available
