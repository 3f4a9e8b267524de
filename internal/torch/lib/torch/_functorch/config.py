"""Any setting may be set here, and has no effect."""
