"""There is no such device. These are the calls that programs make before they find that out."""

from torch.cuda import device_count as device_count
from torch.cuda import empty_cache as empty_cache
from torch.cuda import is_available as is_available
from torch.cuda import manual_seed as manual_seed
from torch.cuda import manual_seed_all as manual_seed_all
