from .ImageFile import PngImageFile as PngImageFile


class PngInfo:
    """Text to save in a PNG file."""

    def __init__(self) -> None:
        self.texts: list[tuple[str, str]] = []

    def add_text(self, key: str, value: str, zip: bool = False) -> None:
        if not (0 < len(key) < 80 and key.isascii() and key.isprintable()):
            raise ValueError(f"a PNG text's key must be 1 to 79 printable ASCII characters, not {key!r}")
        self.texts.append((key, value))
