from .ImageFile import JpegImageFile as JpegImageFile
