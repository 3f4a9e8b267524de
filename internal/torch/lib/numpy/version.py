from numpy import __version__

version = full_version = short_version = __version__
