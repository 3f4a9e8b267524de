// Package imaging is the pixel arithmetic under PIL and package picture.
//
// A model's results depend on its preprocessing, so every routine gives Pillow's pixels exactly, down to the width
// and rounding of intermediate values. Products are converted explicitly, which keeps Go from fusing them into sums.
package imaging

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// MaxPixels is the area of the largest image. Pillow refuses to open a file of more.
const MaxPixels = 178_956_970

// Errors that callers tell apart.
var (
	ErrTooLarge = errors.New("image is too large")
	ErrMode     = errors.New("image has wrong mode")
	ErrMismatch = errors.New("images do not match")
)

// Mode says what the bands of a pixel are. The names are Pillow's.
type Mode string

// The modes. A small "a" is alpha that the other bands have been multiplied by.
const (
	Bilevel           Mode = "1" // a byte for each pixel, 0 or 255
	Grey              Mode = "L"
	GreyAlpha         Mode = "LA"
	GreyPremultiplied Mode = "La"
	Indexed           Mode = "P"
	IndexedAlpha      Mode = "PA"
	RGB               Mode = "RGB"
	RGBA              Mode = "RGBA"
	RGBPremultiplied  Mode = "RGBa"
	RGBX              Mode = "RGBX"
	CMYK              Mode = "CMYK"
	YCbCr             Mode = "YCbCr"
	HSV               Mode = "HSV"
	Uint16            Mode = "I;16"
	Int32             Mode = "I"
	Float32           Mode = "F"
)

// Bands is the number of samples in a pixel, or zero for an unknown mode.
func (m Mode) Bands() int {
	switch m {
	case Bilevel, Grey, Indexed, Uint16, Int32, Float32:
		return 1
	case GreyAlpha, GreyPremultiplied, IndexedAlpha:
		return 2
	case RGB, YCbCr, HSV:
		return 3
	case RGBA, RGBPremultiplied, RGBX, CMYK:
		return 4
	}
	return 0
}

// PixelSize is the number of bytes in a pixel.
func (m Mode) PixelSize() int {
	switch m {
	case Uint16:
		return 2
	case Int32, Float32:
		return 4
	}
	return m.Bands()
}

// Wide reports whether a sample has more than eight bits. Such modes have one band.
func (m Mode) Wide() bool { return m.PixelSize() != m.Bands() }

func (m Mode) indexed() bool { return m == Indexed || m == IndexedAlpha }

// Colour is a palette's entry: red, green, blue and alpha.
type Colour = [4]uint8

// Image is rows of pixels from the top down, without padding. Bands are interleaved, and wide samples little-endian.
type Image struct {
	Mode          Mode
	Width, Height int
	Pix           []byte
	Palette       []Colour // shared between images, so replace it and never write it
}

// CheckSize refuses a size that is negative or past MaxPixels.
func CheckSize(width, height int) error {
	if width < 0 || height < 0 {
		return errors.New("Width and height must be >= 0")
	}
	if width > MaxPixels || height > MaxPixels || int64(width)*int64(height) > MaxPixels {
		return fmt.Errorf("%w: %d by %d is past the limit of %d pixels", ErrTooLarge, width, height, MaxPixels)
	}
	return nil
}

// New returns an image whose samples are zero.
func New(mode Mode, width, height int) (*Image, error) {
	if mode.Bands() == 0 {
		return nil, fmt.Errorf("unrecognized image mode %q", mode)
	}
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	return blank(mode, width, height), nil
}

func blank(mode Mode, width, height int) *Image {
	return &Image{Mode: mode, Width: width, Height: height, Pix: make([]byte, width*height*mode.PixelSize())}
}

// sized returns a blank image with the same mode and palette.
func (m *Image) sized(width, height int) *Image {
	out := blank(m.Mode, width, height)
	out.Palette = m.Palette
	return out
}

// Clone returns a copy.
func (m *Image) Clone() *Image {
	out := *m
	out.Pix = slices.Clone(m.Pix)
	return &out
}

// Row returns the bytes of one row.
func (m *Image) Row(y int) []byte {
	size := m.Width * m.Mode.PixelSize()
	return m.Pix[y*size : (y+1)*size]
}

// Pixel returns the bytes of one pixel.
func (m *Image) Pixel(x, y int) []byte {
	size := m.Mode.PixelSize()
	return m.Pix[(y*m.Width+x)*size:][:size]
}

// Contains reports whether a pixel is in the image.
func (m *Image) Contains(x, y int) bool { return x >= 0 && x < m.Width && y >= 0 && y < m.Height }

// Sample returns the sample at an index that counts samples, not bytes.
func (m *Image) Sample(index int) float64 {
	switch m.Mode {
	case Uint16:
		return float64(binary.LittleEndian.Uint16(m.Pix[2*index:]))
	case Int32:
		return float64(int32(binary.LittleEndian.Uint32(m.Pix[4*index:])))
	case Float32:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(m.Pix[4*index:])))
	}
	return float64(m.Pix[index])
}

// SetSample stores a sample. Integer modes drop the fraction, and unsigned ones saturate.
func (m *Image) SetSample(index int, value float64) {
	switch m.Mode {
	case Uint16:
		binary.LittleEndian.PutUint16(m.Pix[2*index:], uint16(saturate(value, math.MaxUint16)))
	case Int32:
		binary.LittleEndian.PutUint32(m.Pix[4*index:], uint32(truncate(value)))
	case Float32:
		binary.LittleEndian.PutUint32(m.Pix[4*index:], math.Float32bits(float32(value)))
	default:
		m.Pix[index] = uint8(saturate(value, math.MaxUint8))
	}
}

func (m *Image) sameSize(other *Image) bool {
	return m.Width == other.Width && m.Height == other.Height
}

// truncate converts as x86 does, where what does not fit becomes the lowest value.
func truncate(value float64) int32 {
	if value > math.MinInt32 && value < math.MaxInt32+1 {
		return int32(value)
	}
	return math.MinInt32
}

func saturate(value, top float64) int {
	if value > 0 {
		return int(min(value, top))
	}
	return 0
}

// Clip8 saturates to a byte.
func Clip8[T int | int32](value T) uint8 {
	if uint(value) <= 255 {
		return uint8(value)
	}
	if value < 0 {
		return 0
	}
	return 255
}

// over255 divides by 255, rounding to the nearest.
func over255(value int) uint8 {
	value += 128
	return uint8((value>>8 + value) >> 8)
}
