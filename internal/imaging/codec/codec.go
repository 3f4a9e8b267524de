// Package codec reads and writes image files, with the modes and pixels that Pillow gives them.
package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/imaging/jpeg"
)

// Errors that callers tell apart. A kind of file that is known but not read gives errors.ErrUnsupported.
var (
	ErrUnknown   = errors.New("cannot identify image file")
	ErrTruncated = errors.New("image file is truncated")
)

// Options say how to decode. Partial applies to JPEG and PNG, and the rest to JPEG.
type Options = jpeg.Options

// File is one frame of a file whose header has been read.
type File struct {
	Format        string
	Mode          imaging.Mode
	Width, Height int
	Palette       []imaging.Colour
	Frames        int
	// Info has Pillow's keys. A value is an int, a string, or a slice of bytes, ints or float64s.
	Info map[string]any

	decode func(Options) (*imaging.Image, error)
	frame  func(index int) (*File, error) // nil if only this one can be read
}

// Settings say how to encode. Each format takes those that it has a place for.
type Settings struct {
	jpeg.Settings
	Level        int   // of PNG's compression, from 0 to 9, or -1
	Transparency []int // the alpha of each entry of a palette, or else the one colour that is transparent
	Text         [][2]string
	Durations    []int // of the frames, in milliseconds
	Loop         int   // zero is for ever, and a negative number is once
}

type format struct {
	name   string
	magic  []string
	open   func(data []byte) (*File, error)
	encode func(frames []*imaging.Image, settings Settings) ([]byte, error)
}

var formats = []format{
	{"JPEG", []string{"\xff\xd8\xff"}, openJPEG, single(encodeJPEG)},
	{"PNG", []string{pngMagic}, openPNG, single(encodePNG)},
	{"GIF", []string{"GIF87a", "GIF89a"}, openGIF, encodeGIF},
	{"BMP", []string{"BM"}, openBMP, single(encodeBMP)},
	{"TIFF", []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, openTIFF, encodeTIFF},
	{"WEBP", []string{"RIFF"}, openWebP, nil},
	{"PPM", []string{"P1", "P2", "P3", "P4", "P5", "P6"}, openPPM, single(encodePPM)},
}

// Open reads a file's header. The file keeps data, which must not change.
func Open(data []byte) (*File, error) {
	for _, f := range formats {
		for _, magic := range f.magic {
			if bytes.HasPrefix(data, []byte(magic)) {
				return checked(f.name, func() (*File, error) { return f.open(data) })
			}
		}
	}
	return nil, ErrUnknown
}

func checked(format string, open func() (*File, error)) (*File, error) {
	file, err := open()
	if err != nil {
		return nil, explain(err)
	}
	if file.Width < 1 || file.Height < 1 {
		return nil, damaged(format, "it has no pixels")
	}
	file.Format, file.Frames = format, max(file.Frames, 1)
	return file, imaging.CheckSize(file.Width, file.Height)
}

// Frame opens another frame or page of the file.
func (f *File) Frame(index int) (*File, error) {
	switch {
	case index < 0 || index >= f.Frames:
		return nil, fmt.Errorf("the file has no frame %d", index)
	case f.frame == nil:
		return nil, unsupported("later frames of an animated %s", f.Format)
	}
	return checked(f.Format, func() (*File, error) { return f.frame(index) })
}

// Decode reads the pixels.
func (f *File) Decode(options Options) (*imaging.Image, error) {
	m, err := f.decode(options)
	if err != nil {
		return nil, explain(err)
	}
	m.Palette = f.Palette
	return m, nil
}

// Orientation is the EXIF orientation that the pixels still need, or zero.
func (f *File) Orientation() int {
	exif, _ := f.Info["exif"].([]byte)
	tags, err := ReadDirectory(bytes.TrimPrefix(exif, []byte(exifPrefix)), 0)
	if err != nil {
		return 0
	}
	return tags.number(orientationTag, 0)
}

func (f *File) blank() (*imaging.Image, error) { return imaging.New(f.Mode, f.Width, f.Height) }

// note adds to Info, unless there is nothing to add.
func (f *File) note(key string, value []byte) {
	if len(value) > 0 {
		f.Info[key] = value
	}
}

// Encode returns the file that holds one or more frames.
func Encode(formatName string, frames []*imaging.Image, settings Settings) ([]byte, error) {
	for _, m := range frames {
		if len(m.Pix) == 0 {
			return nil, errors.New("cannot write empty image")
		}
	}
	for _, f := range formats {
		if f.name == formatName && f.encode != nil && len(frames) > 0 {
			return f.encode(frames, settings)
		}
	}
	return nil, unsupported("writing %s files", formatName)
}

func single(encode func(*imaging.Image, Settings) ([]byte, error)) func([]*imaging.Image, Settings) ([]byte, error) {
	return func(frames []*imaging.Image, settings Settings) ([]byte, error) {
		if len(frames) > 1 {
			return nil, unsupported("several frames in any file but GIF and TIFF")
		}
		return encode(frames[0], settings)
	}
}

func damaged(format, what string) error { return fmt.Errorf("broken %s file: %s", format, what) }

func unsupported(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errors.ErrUnsupported, fmt.Sprintf(format, args...))
}

func unwritable(mode imaging.Mode, format string) error {
	return fmt.Errorf("cannot write mode %s as %s", mode, format)
}

func explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrTruncated
	}
	return err
}

func openJPEG(data []byte) (*File, error) {
	header, err := jpeg.ReadHeader(data)
	f := &File{Mode: header.Mode, Width: header.Width, Height: header.Height, Info: map[string]any{}}
	f.decode = func(options Options) (*imaging.Image, error) { return jpeg.Decode(data, options) }
	f.note("exif", header.Exif)
	f.note("icc_profile", header.Profile)
	f.note("comment", header.Comment)
	if header.Progressive {
		f.Info["progressive"] = 1
	}
	if header.DPI[0] != 0 {
		f.Info["dpi"] = header.DPI[:]
	}
	return f, err
}

func encodeJPEG(m *imaging.Image, settings Settings) ([]byte, error) {
	if m.Mode == imaging.Bilevel {
		m, _ = m.Convert(imaging.Grey, false) // fails only for an unknown mode
	}
	return jpeg.Encode(m, settings.Settings)
}
