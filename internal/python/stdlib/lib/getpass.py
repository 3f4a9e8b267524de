"""The user's name. Magneto does not prompt for passwords."""

import os

from _unavailable import placeholders

__getattr__ = placeholders(__name__)


def getuser() -> str:
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        if name := os.environ.get(variable):
            return name
    if name := os.path.basename(os.path.expanduser("~")).lstrip("~"):
        return name
    raise OSError("No username set in the environment")
