// Package picture prepares images for a model, with the pixels that Pillow and torchvision would give.
//
// A model's scores depend on how its input was decoded and resized, and Go's own decoders and scalers round otherwise
// than the ones that it was trained with.
package picture

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/imaging/codec"
)

// Picture is an RGB image. It never changes, so goroutines may share it.
// A nil or zero Picture has no pixels, and resizing or cropping it is an error.
type Picture struct {
	pixels      *imaging.Image
	orientation int
}

var errEmpty = errors.New("picture: the Picture was not made by Decode")

func (p *Picture) isEmpty() bool { return p == nil || p.pixels == nil }

// Filter says how a picture is interpolated.
type Filter int

// The filters of PIL.Image.Resampling.
const (
	Nearest  = Filter(imaging.Nearest)
	Lanczos  = Filter(imaging.Lanczos)
	Bilinear = Filter(imaging.Bilinear)
	Bicubic  = Filter(imaging.Bicubic)
	Box      = Filter(imaging.Box)
	Hamming  = Filter(imaging.Hamming)
)

// DecodeSize reads only a file's header, so that a server can refuse a picture before it takes memory.
func DecodeSize(data []byte) (width, height int, err error) {
	file, err := codec.Open(data)
	if err != nil {
		return 0, 0, err
	}
	return file.Width, file.Height, nil
}

// Decode reads a JPEG, PNG, GIF, BMP, WebP, TIFF or PPM file, as Image.open(f).convert("RGB") does.
// It refuses one of more than 178,956,970 pixels.
func Decode(data []byte) (*Picture, error) {
	file, err := codec.Open(data)
	if err != nil {
		return nil, err
	}
	pixels, err := file.Decode(codec.Options{})
	if err == nil && pixels.Mode != imaging.RGB {
		pixels, err = pixels.Convert(imaging.RGB, false)
	}
	return (&Picture{orientation: file.Orientation()}).with(pixels, err)
}

func (p *Picture) with(pixels *imaging.Image, err error) (*Picture, error) {
	if err != nil {
		return nil, err
	}
	return &Picture{pixels, p.orientation}, nil
}

// Size returns the width and the height.
func (p *Picture) Size() (width, height int) {
	if p.isEmpty() {
		return 0, 0
	}
	return p.pixels.Width, p.pixels.Height
}

// Upright turns a photograph as its EXIF orientation says, as ImageOps.exif_transpose does.
func (p *Picture) Upright() *Picture {
	if p.isEmpty() {
		return p
	}
	return &Picture{pixels: p.pixels.Upright(p.orientation)}
}

// Resize scales the picture to a size, as Image.resize does.
func (p *Picture) Resize(width, height int, filter Filter) (*Picture, error) {
	if p.isEmpty() {
		return nil, errEmpty
	}
	return p.with(p.pixels.Resize(width, height, imaging.Filter(filter), p.pixels.Whole()))
}

// ResizeShorter scales the picture so that its shorter side has this size, as transforms.Resize(size) does.
func (p *Picture) ResizeShorter(size int, filter Filter) (*Picture, error) {
	if p.isEmpty() {
		return nil, errEmpty
	}
	if err := imaging.CheckSize(size, size); err != nil {
		return nil, err
	}
	width, height := p.Size()
	shorter := min(width, height)
	return p.Resize(size*width/shorter, size*height/shorter, filter)
}

// CenterCrop cuts out the middle, as transforms.CenterCrop does. A picture that is too small is padded with black.
func (p *Picture) CenterCrop(width, height int) (*Picture, error) {
	if p.isEmpty() {
		return nil, errEmpty
	}
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("cannot crop to %d by %d pixels", width, height)
	}
	corner := image.Pt(margin(p.pixels.Width-width), margin(p.pixels.Height-height))
	return p.with(p.pixels.Crop(image.Rect(0, 0, width, height).Add(corner)))
}

func margin(spare int) int {
	if spare < 0 {
		return spare / 2
	}
	return int(math.RoundToEven(float64(spare) / 2))
}

// Floats gives the values of a tensor of shape (3, height, width), as transforms.ToTensor and then Normalize do.
func (p *Picture) Floats(mean, std [3]float32) []float32 {
	if p.isEmpty() {
		return nil
	}
	values := make([]float32, len(p.pixels.Pix))
	area := len(values) / 3
	for band := range 3 {
		var levels [256]float32
		for level := range levels {
			levels[level] = (float32(level)/255 - mean[band]) / std[band]
		}
		for i := range area {
			values[band*area+i] = levels[p.pixels.Pix[3*i+band]]
		}
	}
	return values
}
