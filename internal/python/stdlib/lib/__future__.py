"""The names that `from __future__ import ...` binds. The compiler gives them their meaning."""

all_feature_names = [
    "nested_scopes",
    "generators",
    "division",
    "absolute_import",
    "with_statement",
    "print_function",
    "unicode_literals",
    "generator_stop",
    "annotations",
]


class _Feature:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"_Feature({self.name!r})"


globals().update({name: _Feature(name) for name in all_feature_names})
