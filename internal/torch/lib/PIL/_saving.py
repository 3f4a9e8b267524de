"""Image.save's options, and the formats of file names."""

from __future__ import annotations

import os
from typing import Any

from . import _conversion, _imaging

_SUFFIXES = {
    "BMP": "bmp",
    "GIF": "gif",
    "JPEG": "jfif jpe jpg jpeg",
    "PNG": "png apng",
    "PPM": "pbm pgm ppm pnm",
    "TIFF": "tif tiff",
    "WEBP": "webp",
}
EXTENSION = {f".{suffix}": name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

_SAMPLING = {0: (1, 1), 1: (2, 1), 2: (2, 2), "4:4:4": (1, 1), "4:2:2": (2, 1), "4:2:0": (2, 2)}


def save(image: Any, target: Any, name: str | None, options: dict[str, Any]) -> None:
    is_path = isinstance(target, (str, bytes, os.PathLike))
    if not name:
        path = target if is_path else getattr(target, "name", "")
        suffix = "" if isinstance(path, int) else os.path.splitext(os.fsdecode(path))[1].lower()
        if suffix not in EXTENSION:
            raise ValueError(f"unknown file extension: {suffix}")
        name = EXTENSION[suffix]
    if name.upper() not in _SUFFIXES:
        raise KeyError(name.upper())
    data = _encode(image, name.upper(), options)  # first, so that a refusal leaves an old file as it was
    if is_path:
        with open(target, "wb") as file:
            file.write(data)
    else:
        target.write(data)


def _frames(image: Any, options: dict[str, Any]) -> list[Any]:
    from .ImageSequence import Iterator

    if not options.get("save_all", bool(options.get("append_images"))):
        return [image.im]
    current = image.tell()
    frames = [frame.im for source in (image, *options.get("append_images", ())) for frame in Iterator(source)]
    image.seek(current)
    return frames


def _encode(image: Any, name: str, options: dict[str, Any]) -> bytes:
    quality, sampling = options.get("quality", -1), options.get("subsampling", -1)
    if name == "JPEG" and (not isinstance(quality, int) or "qtables" in options or options.get("keep_rgb")):
        raise NotImplementedError("Magneto's PIL takes a JPEG's quality as a number, without qtables or keep_rgb")
    inherited = {} if name == "JPEG" else image.info

    def option(key: str, default: Any) -> Any:
        value = options.get(key, inherited.get(key))
        return default if value is None else value

    transparency = option("transparency", ())
    if transparency != () and image.mode == "P":
        transparency = _conversion.alphas(transparency)
    exif, duration = options.get("exif") or b"", option("duration", 0)
    return _imaging.encode(
        name,
        _frames(image, options),
        quality=quality if isinstance(quality, int) and quality >= 0 else 75,
        sampling=_SAMPLING[(0 if image.mode == "CMYK" else 2) if sampling == -1 else sampling],
        exif=exif if isinstance(exif, bytes) else exif.tobytes(),
        profile=option("icc_profile", b""),
        dpi=options.get("dpi", ()),
        level=9 if options.get("optimize") else options.get("compress_level", -1),
        transparency=(transparency,) if isinstance(transparency, int) else transparency,
        text=getattr(options.get("pnginfo"), "texts", ()),
        durations=map(int, duration if isinstance(duration, (list, tuple)) else [duration]),
        loop=option("loop", -1),
    )
