"""Any setting may be set here, and has no effect."""

enable_autograd_cache = True
