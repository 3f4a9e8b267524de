"""Linear algebra."""

from torch._C._linalg import *  # noqa: F403
from torch._C._VariableFunctions import _LinAlgError

LinAlgError = _LinAlgError
