"""Opening and saving, and what is refused. This also passes under Pillow."""

import copy
import io
import pickle
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageFile, ImageSequence, UnidentifiedImageError
from PIL.PngImagePlugin import PngInfo


def raises(kind, action, *args, **options):
    try:
        action(*args, **options)
    except kind:
        return True
    return False


folder = Path(sys.argv[1])
ramp = Image.linear_gradient("L").resize((64, 48))
image = Image.merge("RGB", [ramp, ramp.rotate(90), ramp.rotate(180)])

path = folder / "café photo.PNG"
notes = PngInfo()
notes.add_text("prompt", "a 猫")
image.save(path, pnginfo=notes)
with Image.open(path) as opened:
    assert (opened.format, opened.mode, opened.size, opened.text) == ("PNG", "RGB", (64, 48), {"prompt": "a 猫"})
    assert opened.tobytes() == image.tobytes()
    assert pickle.loads(pickle.dumps(opened)).tobytes() == copy.deepcopy(opened).tobytes() == image.tobytes()
opened.close()
assert raises(ValueError, opened.getpixel, (0, 0))

assert raises(ValueError, image.save, folder / "picture.unknown")
assert raises(OSError, image.convert("RGBA").save, folder / "alpha.jpg") and not (folder / "alpha.jpg").exists()
assert raises(FileNotFoundError, Image.open, folder / "absent.png")
assert raises(UnidentifiedImageError, Image.open, io.BytesIO(b"<html>"))
assert raises(UnidentifiedImageError, Image.open, io.BytesIO(b""))

for name in "JPEG", "PNG":
    file = io.BytesIO()
    image.save(file, name, quality=100, compress_level=0)
    whole, cut = Image.open(file), file.getvalue()[: len(file.getvalue()) * 3 // 4]
    assert raises(OSError, Image.open(io.BytesIO(cut)).load)
    ImageFile.LOAD_TRUNCATED_IMAGES = True
    assert Image.open(io.BytesIO(cut)).crop((0, 0, 64, 8)).tobytes() == whole.crop((0, 0, 64, 8)).tobytes()
    ImageFile.LOAD_TRUNCATED_IMAGES = False

huge = bytearray(path.read_bytes())
huge[16:24] = struct.pack(">II", 60000, 60000)
huge[29:33] = zlib.crc32(huge[12:29]).to_bytes(4)
assert raises(Image.DecompressionBombError, Image.open, io.BytesIO(huge))

frames = [Image.new("RGB", (5, 4), colour) for colour in ("red", "lime", "blue")]
for name in "film.gif", "pages.tiff":
    frames[0].save(folder / name, save_all=True, append_images=frames[1:], duration=40, loop=0)
    with Image.open(folder / name) as film:
        shown = [frame.convert("RGB").getpixel((4, 3)) for frame in ImageSequence.Iterator(film)]
        assert shown == [(255, 0, 0), (0, 255, 0), (0, 0, 255)] and raises(EOFError, film.seek, 3)

exif = Image.Exif()
exif[0x010F], exif[0x0112] = "Maker", 6
image.save(folder / "photo.jpg", exif=exif)
assert dict(Image.open(folder / "photo.jpg").getexif()) == {0x010F: "Maker", 0x0112: 6}

mask = Image.new("P", (2, 1))
mask.putpalette([0, 0, 0, 9, 8, 7])
mask.putdata([1, 0])
mask.save(folder / "mask.png")
assert Image.open(folder / "mask.png").convert("RGB").get_flattened_data() == ((9, 8, 7), (0, 0, 0))
assert len(image.quantize(8).getcolors()) == 8
assert raises(IndexError, image.getpixel, (64, 0)) and raises(ValueError, image.resize, (0, 3))

for mode, dtype, last in ("RGB", "uint8", (3,)), ("1", "bool", ()), ("I", "int32", ()), ("F", "float32", ()):
    array = np.asarray(image.convert(mode))
    assert (array.dtype, array.shape) == (dtype, (48, 64, *last))
    assert Image.fromarray(array[:, ::-1]) == image.convert(mode).transpose(Image.FLIP_LEFT_RIGHT)
assert Image.fromarray(np.array([[0.5, 2.0]])).getpixel((1, 0)) == 2.0
assert raises(TypeError, Image.fromarray, np.zeros((2, 2, 3)))
