"""URLs. They can be taken apart here, but not fetched."""
