"""The names of the EXIF tags that image loaders look for."""

from enum import IntEnum


class Base(IntEnum):
    ImageWidth = 0x0100
    ImageLength = 0x0101
    ImageDescription = 0x010E
    Make = 0x010F
    Model = 0x0110
    Orientation = 0x0112
    XResolution = 0x011A
    YResolution = 0x011B
    ResolutionUnit = 0x0128
    Software = 0x0131
    DateTime = 0x0132
    Artist = 0x013B
    Copyright = 0x8298
    ExposureTime = 0x829A
    FNumber = 0x829D
    ExifOffset = 0x8769
    GPSInfo = 0x8825
    ISOSpeedRatings = 0x8827
    DateTimeOriginal = 0x9003
    FocalLength = 0x920A
    UserComment = 0x9286
    FocalLengthIn35mmFilm = 0xA405


class IFD(IntEnum):
    Exif = 0x8769
    GPSInfo = 0x8825
    Interop = 0xA005


TAGS = {tag.value: tag.name for tag in Base}
