"""Colours as CSS writes them."""

from __future__ import annotations

import re
from typing import Any

from . import _imaging
from .ImageMode import getmode

colormap: dict[str, tuple[int, ...]] = _imaging.named_colours() | {"rebeccapurple": (102, 51, 153)}


def getrgb(color: str) -> tuple[int, ...]:
    if len(color) > 100:
        raise ValueError("color specifier is too long")
    text = color.lower()
    if text in colormap:
        return colormap[text]
    if re.fullmatch("#[0-9a-f]{3,4}", text):
        return tuple(17 * int(digit, 16) for digit in text[1:])
    if re.fullmatch("#([0-9a-f]{2}){3,4}", text):
        return tuple(bytes.fromhex(text[1:]))
    shape = re.sub(r"\s*\d+(\.\d*)?(%?)\s*", r"n\2", text)
    numbers = [float(number) for number in re.findall(r"\d+\.?\d*", text)]
    if shape in ("rgb(n,n,n)", "rgba(n,n,n,n)"):
        return tuple(map(int, numbers))
    if shape == "rgb(n%,n%,n%)":
        return tuple(int(number * 255 / 100 + 0.5) for number in numbers)
    if shape in ("hsl(n,n%,n%)", "hsv(n,n%,n%)", "hsb(n,n%,n%)"):
        from colorsys import hls_to_rgb, hsv_to_rgb

        hue, saturation, level = numbers[0] / 360, numbers[1] / 100, numbers[2] / 100
        shares = hls_to_rgb(hue, level, saturation) if text[2] == "l" else hsv_to_rgb(hue, saturation, level)
        return tuple(int(share * 255 + 0.5) for share in shares)
    raise ValueError(f"unknown color specifier: {text!r}")


def getcolor(color: str, mode: str) -> Any:
    red, green, blue, alpha = (*getrgb(color), 255)[:4]
    if mode == "HSV":
        from colorsys import rgb_to_hsv

        return tuple(int(share * 255) for share in rgb_to_hsv(red / 255, green / 255, blue / 255))
    samples: tuple[int, ...] = red, green, blue
    if getmode(mode).basemode == "L":
        samples = ((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16,)
    if mode.endswith("A"):
        samples += (alpha,)
    return samples if len(samples) > 1 else samples[0]
