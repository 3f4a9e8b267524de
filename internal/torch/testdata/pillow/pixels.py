"""Each operation's pixels, against checksums that Pillow gave. Under Pillow, --record prints them."""

import io
import random
import sys
import zlib
from pathlib import Path

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageEnhance, ImageFilter, ImageOps, ImageStat

noise = random.Random(0)
SIZE = 37, 23
RGBA = Image.frombytes("RGBA", SIZE, noise.randbytes(4 * 37 * 23))
RGB, L = RGBA.convert("RGB"), RGBA.getchannel("G")
OTHER = Image.frombytes("RGBA", SIZE, noise.randbytes(4 * 37 * 23))
SOFT = RGB.resize((150, 90), Image.BICUBIC)
DULL = RGB.point(lambda level: level // 3 + 40)
IMAGES = {mode: RGBA.convert(mode) for mode in ("L", "LA", "RGB", "RGBA", "CMYK", "HSV", "YCbCr", "1", "F")}
IMAGES["P"] = RGB.convert("P")
IMAGES["I"] = L.convert("I").point(lambda x: x * 3 - 100)
FILTERS = Image.NEAREST, Image.BOX, Image.BILINEAR, Image.HAMMING, Image.BICUBIC, Image.LANCZOS


def saved(image, name, **options):
    file = io.BytesIO()
    image.save(file, name, **options)
    return file


def reopened(image, name, **options):
    return Image.open(saved(image, name, **options))


def thumbnail(image, size):
    image.thumbnail(size)
    return image


def changed(image, change):
    image = image.copy()
    change(image)
    return image


def drawn(image, mode=None):
    image = image.copy()
    draw = ImageDraw.Draw(image, mode)
    colour = (200, 30, 90, 120) if mode else "teal"
    draw.rectangle((3, 4, 20, 15), outline=colour, width=2)
    draw.rectangle([(25.7, -3), (50, 9)], fill=colour)
    draw.line([(0, 0), (30, 7), (26, 21), (2, 17), (4, 1)], fill=colour)
    draw.point((5, 5, 36, 22))
    return image


def cases():
    for mode, image in IMAGES.items():
        for target in "1", "L", "LA", "RGB", "RGBA", "CMYK", "HSV", "YCbCr", "I", "F":
            yield f"convert-{mode}", image.convert(target)
        for resample in FILTERS:
            for size in (11, 7), (80, 23), (37, 50), (1, 1):
                yield f"resize-{mode}", image.resize(size, resample)
            yield f"resize-{mode}", image.resize((9, 30), resample, (1.3, 2.6, 30.1, 20))
            if mode != "F":
                yield f"reducing-{mode}", image.resize((5, 4), resample, reducing_gap=1.5)
        for method in Image.Transpose:
            yield "transpose", image.transpose(method)
        yield "crop", image.crop((-3, 2.5, 20.5, 30))
        for resample in Image.NEAREST, Image.BILINEAR, Image.BICUBIC:
            yield f"warp-{mode}", image.rotate(33.3, resample, expand=True, fillcolor="orange")
            yield f"warp-{mode}", image.rotate(-90, resample, center=(3, 4), translate=(5, -2))
            yield f"warp-{mode}", image.transform(SIZE, Image.AFFINE, (1, 0.3, 0, 0, 1, 0), resample)
            yield f"warp-{mode}", image.transform(SIZE, Image.EXTENT, (-2, 1, 20, 30), resample)
            yield f"warp-{mode}", image.transform(SIZE, Image.QUAD, (1, 2, 0, 20, 30, 25, 35, 0), resample)
            yield f"warp-{mode}", image.transform(SIZE, Image.PERSPECTIVE, (1, 0.1, 2, 0, 1, 1, 0.01, 0.02), resample)
        yield "statistics", (image.getbbox(), image.getextrema(), image.histogram(), image.getpixel((-1, 3)))
        yield "expand", ImageOps.expand(image, (1, 2, 3, 4), 7)
    yield "tall", RGB.resize((3, 400)).resize((5, 20))
    yield "undithered", (RGB.convert("1", dither=Image.NONE), RGB.convert("P", dither=Image.NONE))
    yield "matrix", RGB.convert("RGB", (0.4, 0.3, 0.2, 0, 0.2, 0.7, 0.1, 9, 0, 0.1, 0.9, -20))
    yield "sixteen", L.convert("I;16").point(lambda x: x * 100 + 9000).resize((20, 30))

    for image in L, RGB, RGBA:
        for kernel in "BLUR CONTOUR DETAIL EDGE_ENHANCE EMBOSS FIND_EDGES SHARPEN SMOOTH SMOOTH_MORE".split():
            yield "kernel", image.filter(getattr(ImageFilter, kernel))
        for radius in 0, 0.4, 1.7, 5, 60, (2, 0.5):
            yield "blur", (image.filter(ImageFilter.GaussianBlur(radius)), image.filter(ImageFilter.BoxBlur(radius)))
        yield "rank", (image.filter(ImageFilter.MedianFilter), image.filter(ImageFilter.MaxFilter(5)))
        yield "unsharp", image.filter(ImageFilter.UnsharpMask())
        for enhancer in ImageEnhance.Color, ImageEnhance.Contrast, ImageEnhance.Brightness, ImageEnhance.Sharpness:
            yield "enhance", [enhancer(image).enhance(factor) for factor in (0, 0.37, 1, 1.9)]
        for mask in L, OTHER, IMAGES["1"]:
            yield "paste", changed(image, lambda out: out.paste(OTHER, (-4, 5), mask))
        yield "reduce", [image.reduce(factor) for factor in (2, 3, (5, 2), (1, 7))]
        yield "fit", [f(image, (20, 20)) for f in (ImageOps.fit, ImageOps.pad, ImageOps.contain, ImageOps.cover)]
        stat = ImageStat.Stat(image)
        yield "stat", (stat.mean, stat.median, stat.extrema, stat.stddev, round(image.entropy(), 9))
        yield "draw", drawn(image)
    yield "draw", drawn(RGB, "RGBA")
    for image in DULL, DULL.convert("L"):
        yield "tone", [ImageOps.autocontrast(image, cutoff) for cutoff in (0, 5, (2, 30), 60)]
        yield "tone", (ImageOps.equalize(image), ImageOps.invert(image))
        yield "tone", (ImageOps.posterize(image, 3), ImageOps.solarize(image, 90))
    yield "colorize", ImageOps.colorize(L, "navy", "#fe9", "red", 10, 240)
    yield "over", Image.alpha_composite(RGBA, OTHER)
    yield "chops", (ImageChops.difference(RGBA, OTHER), ImageChops.add(RGBA, OTHER, 2), ImageChops.offset(L, 5, -3))
    yield "colours", [ImageColor.getrgb(text) for text in ("#a1c8", "rgb(10%, 5%, 90%)", "hsl(200,40%,70%)", "Plum")]
    yield "raw", (RGB.tobytes("raw", "BGR", 120, -1), Image.frombytes("RGB", SIZE, RGBA.tobytes(), "raw", "BGRX"))

    for image in SOFT, SOFT.convert("L"), SOFT.convert("CMYK"), RGB, RGB.crop((0, 0, 3, 2)):
        for options in {}, {"quality": 20}, {"quality": 98, "subsampling": 0}, {"subsampling": 1}:
            if image.mode != "L" or options != {"subsampling": 1}:
                yield "jpeg-file", saved(image, "JPEG", **options).getvalue()
            yield "jpeg-pixels", reopened(image, "JPEG", **options)
            yield "jpeg-thumbnail", [thumbnail(reopened(image, "JPEG", **options), (n, n)) for n in (4, 9, 20)]
    for name, modes in {
        "PNG": "1 L LA P RGB RGBA",
        "BMP": "1 L P RGB RGBA",
        "TIFF": "1 L LA P RGB RGBA CMYK I F",
        "PPM": "1 L RGB",
    }.items():
        yield name, [reopened(IMAGES[mode], name) for mode in modes.split()]
    yield "GIF", [reopened(IMAGES[mode], "GIF").convert("RGB") for mode in "LP"]
    for image, key in (L, 7), (RGB, RGB.getpixel((0, 0))), (IMAGES["P"], 100), (IMAGES["P"], bytes(range(200))):
        yield "transparency", reopened(image, "PNG", transparency=key).convert("RGBA")
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x0112] = orientation
        yield "orientation", ImageOps.exif_transpose(reopened(RGB, "JPEG", exif=exif))


def contents(value):
    if isinstance(value, Image.Image):
        return f"{value.mode}{value.size}".encode() + value.tobytes()
    if isinstance(value, (list, tuple)):
        return b",".join(map(contents, value))
    return repr(value).encode()


sums = {}
for name, value in cases():
    sums[name] = zlib.crc32(contents(value), sums.get(name, 0))
lines = [f"{name} {checksum:08x}" for name, checksum in sums.items()]
if "--record" in sys.argv:
    print(*lines, sep="\n")
else:
    expected = Path(__file__).with_suffix(".txt").read_text().splitlines()
    assert lines == expected, sorted(set(lines) - set(expected))
