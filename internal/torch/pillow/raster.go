package pillow

import (
	"errors"
	"image"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/python/object"
)

// raster is the pixels of a PIL.Image.Image.
type raster struct{ *imaging.Image }

var rasterType = object.NewType("PIL._imaging.Raster", object.ObjectType).Final()

func (*raster) Type() *object.Type { return rasterType }

// pixels is nil for an argument that was None.
func (r *raster) pixels() *imaging.Image {
	if r == nil {
		return nil
	}
	return r.Image
}

// call is a method's arguments. Once unpack has failed, err holds why.
type call struct {
	t    *object.Thread
	args object.Args
	err  error
}

func (c *call) unpack(signature string, targets ...any) bool {
	c.err = c.args.Unpack(c.t, signature, targets...)
	return c.err == nil
}

// image returns the result of work, unless the arguments were refused. Other threads run meanwhile.
func (c *call) image(work func() (*imaging.Image, error)) object.Value {
	var m *imaging.Image
	if c.err == nil {
		c.t.Unlocked(func() { m, c.err = work() })
	}
	return &raster{m}
}

// write is image for work that changes the raster.
func (c *call) write(work func() error) object.Value {
	if c.err == nil {
		c.err = work()
	}
	return object.None
}

func method(body func(c *call, m *imaging.Image) object.Value) *object.Builtin {
	return object.Method(func(t *object.Thread, self *raster, args object.Args) (object.Value, error) {
		c := &call{t: t, args: args}
		value := body(c, self.Image)
		return object.Result(value, translate(c.err, object.ValueError))
	})
}

// newRaster takes the bytes of all pixels, or of one that fills the image.
func newRaster(t *object.Thread, args object.Args) (object.Value, error) {
	var mode string
	var size point
	var data []byte
	var repeat bool
	if err := args.Unpack(t, "new(mode, size, data, repeat?)", &mode, &size, &data, &repeat); err != nil {
		return nil, err
	}
	m, err := imaging.New(imaging.Mode(mode), size.X, size.Y)
	switch {
	case err != nil:
	case repeat:
		err = m.Fill(data)
	case copy(m.Pix, data) < len(m.Pix):
		err = errors.New("not enough image data")
	}
	return object.Result(&raster{m}, translate(err, object.ValueError))
}

func paletteBytes(palette []imaging.Colour) object.Bytes {
	var quads []byte
	for _, c := range palette {
		quads = append(quads, c[:]...)
	}
	return object.Bytes(quads)
}

func toPalette(quads []byte) (palette []imaging.Colour) {
	for ; len(quads) >= 4 && len(palette) < 256; quads = quads[4:] {
		palette = append(palette, imaging.Colour(quads))
	}
	return palette
}

// withPalette shares the pixels.
func withPalette(c *call, m *imaging.Image) object.Value {
	var mode string
	var quads []byte
	c.unpack("with_palette(mode, rgba)", &mode, &quads)
	relabelled := *m
	relabelled.Mode, relabelled.Palette = imaging.Mode(mode), toPalette(quads)
	if c.err == nil && (relabelled.Mode.Bands() != m.Mode.Bands() || relabelled.Mode.Wide() || m.Mode.Wide()) {
		c.err = imaging.ErrMode
	}
	return &raster{&relabelled}
}

// pixel reads one pixel, and replaces it if new bytes are given.
func pixel(c *call, m *imaging.Image) object.Value {
	var at point
	var data []byte
	if !c.unpack("pixel(xy, data?)", &at, &data) {
		return nil
	}
	if at.X < 0 {
		at.X += m.Width
	}
	if at.Y < 0 {
		at.Y += m.Height
	}
	if !m.Contains(at.X, at.Y) {
		c.err = object.IndexError.Errorf("image index out of range")
		return nil
	}
	copy(m.Pixel(at.X, at.Y), data)
	return object.Bytes(m.Pixel(at.X, at.Y))
}

func histogram(c *call, m *imaging.Image) object.Value {
	var mask *raster
	var low, high float64
	var counts []int
	if c.unpack("histogram(mask??, low?, high?)", &mask, &low, &high) {
		counts, c.err = m.Histogram(mask.pixels(), low, high)
	}
	return toPython(counts)
}

func extrema(r *raster) *object.Tuple {
	var bands []object.Value
	for band := range r.Mode.Bands() {
		low, high := r.Extrema(band)
		bands = append(bands, toPython([]float64{low, high}))
	}
	return object.NewTuple(bands...)
}

func occupied(c *call, m *imaging.Image) object.Value {
	var alphaOnly bool
	c.unpack("occupied(alpha_only)", &alphaOnly)
	first := 0
	if alphaOnly {
		first = m.Mode.PixelSize() - 1
	}
	if box := m.Occupied(first); !box.Empty() {
		return toPython([]int{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y})
	}
	return object.None
}

func band(c *call, m *imaging.Image) object.Value {
	var index int
	if c.unpack("band(index)", &index) && (index < 0 || index >= m.Mode.Bands()) {
		c.err = errors.New("band index out of range")
	}
	return c.image(func() (*imaging.Image, error) { return m.Band(index), nil })
}

func setBand(c *call, m *imaging.Image) object.Value {
	var index int
	var source *raster
	c.unpack("set_band(index, source)", &index, &source)
	return c.write(func() error { return m.SetBand(index, source.Image) })
}

func paste(c *call, m *imaging.Image) object.Value {
	var source, mask *raster
	var at point
	c.unpack("paste(source, at, mask??)", &source, &at, &mask)
	return c.write(func() error { return m.Paste(source.Image, image.Point(at), mask.pixels()) })
}

func warp(c *call, m *imaging.Image) object.Value {
	var box rectangle
	var source *raster
	var mapping, filter int
	var matrix floats
	c.unpack("warp(box, source, mapping, matrix, filter)", &box, &source, &mapping, &matrix, &filter)
	return c.write(func() error {
		return m.Warp(image.Rectangle(box), source.Image, imaging.Mapping(mapping), matrix, imaging.Filter(filter))
	})
}

func init() {
	rasterType.Define(object.Members{
		"mode":    object.Computed(func(r *raster) *object.Str { return object.NewStr(string(r.Mode)) }),
		"size":    object.Computed(func(r *raster) object.Value { return toPython([]int{r.Width, r.Height}) }),
		"palette": object.Computed(func(r *raster) object.Bytes { return paletteBytes(r.Palette) }),
		"tobytes": method(func(_ *call, m *imaging.Image) object.Value { return object.Bytes(m.Pix) }),
		"copy":    method(func(_ *call, m *imaging.Image) object.Value { return &raster{m.Clone()} }),
		"extrema": method(func(_ *call, m *imaging.Image) object.Value { return extrema(&raster{m}) }),
	})
	for name, body := range map[string]func(*call, *imaging.Image) object.Value{
		"with_palette": withPalette, "pixel": pixel, "histogram": histogram, "occupied": occupied,
		"band": band, "set_band": setBand, "paste": paste, "warp": warp,
		"convert": convert, "convert_keyed": convertKeyed, "convert_matrix": convertMatrix,
		"quantize": quantize, "match": match, "lookup": lookup, "scale": scale,
		"resize": resize, "reduce": reduce, "crop": crop, "turn": turn,
		"blend": blend, "over": over, "combine": combine,
		"convolve": convolve, "blur": blur, "unsharp": unsharp, "rank": rank,
	} {
		rasterType.Define(object.Members{name: method(body)})
	}
}
