"""Linear algebra."""

from torch._C._linalg import *  # noqa: F403
