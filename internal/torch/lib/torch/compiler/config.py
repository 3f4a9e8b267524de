"""The same settings as `torch._dynamo.config`. PyTorch has `job_id` and the keys of caches only here."""

import sys

from torch._dynamo import config

sys.modules[__name__] = config
