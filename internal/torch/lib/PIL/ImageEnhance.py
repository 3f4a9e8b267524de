"""Adjustments that blend an image with a version of it that has none of some quality."""

from . import Image, ImageFilter, ImageStat


class _Enhancer:
    def __init__(self, image: Image.Image) -> None:
        self.image, self.degenerate = image, self._without(image)
        if "A" in image.getbands():
            self.degenerate.putalpha(image.getchannel("A"))

    def _without(self, image: Image.Image) -> Image.Image:
        raise NotImplementedError

    def enhance(self, factor: float) -> Image.Image:
        return Image.blend(self.degenerate, self.image, factor)


class Color(_Enhancer):
    def _without(self, image: Image.Image) -> Image.Image:
        return image.convert("L").convert(image.mode)


class Contrast(_Enhancer):
    def _without(self, image: Image.Image) -> Image.Image:
        (mean,) = ImageStat.Stat(image.convert("L")).mean
        return Image.new("L", image.size, int(mean + 0.5)).convert(image.mode)


class Brightness(_Enhancer):
    def _without(self, image: Image.Image) -> Image.Image:
        return Image.new(image.mode, image.size)


class Sharpness(_Enhancer):
    def _without(self, image: Image.Image) -> Image.Image:
        return image.filter(ImageFilter.SMOOTH)
