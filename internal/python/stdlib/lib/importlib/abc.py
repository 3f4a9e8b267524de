"""The bases of finders and loaders."""


class MetaPathFinder:
    """A subclass defines find_spec."""

    def invalidate_caches(self) -> None:
        pass


class Loader:
    """A subclass defines exec_module."""

    def create_module(self, spec: object) -> object:
        return None
