"""Private in PyTorch, but programs import default_collate from here."""
