package imaging

import (
	"errors"
	"image"
	"math"
	"slices"
)

// Band returns one band as a Grey image. An image of one band keeps its mode.
func (m *Image) Band(band int) *Image {
	bands := m.Mode.Bands()
	if bands == 1 {
		return m.Clone()
	}
	out := blank(Grey, m.Width, m.Height)
	for i := range out.Pix {
		out.Pix[i] = m.Pix[i*bands+band]
	}
	return out
}

// SetBand replaces one band.
func (m *Image) SetBand(band int, source *Image) error {
	bands := m.Mode.Bands()
	if m.Mode.Wide() || source.Mode.PixelSize() != 1 || band < 0 || band >= bands {
		return ErrMode
	}
	if !m.sameSize(source) {
		return ErrMismatch
	}
	for i, sample := range source.Pix {
		m.Pix[i*bands+band] = sample
	}
	return nil
}

// Lookup replaces each sample through a table of 256 entries for each band. One band may change its mode.
func (m *Image) Lookup(mode Mode, table []float64) (*Image, error) {
	bands := m.Mode.Bands()
	if m.Mode.Wide() || mode.Bands() != bands {
		return nil, errors.New("point operation not supported for this mode")
	}
	if len(table) != 256*bands {
		return nil, errors.New("wrong number of lut entries")
	}
	entries := blank(mode, 256, 1)
	for i, value := range table {
		entries.SetSample(i, value)
	}
	out := blank(mode, m.Width, m.Height)
	out.Palette = m.Palette
	if size := mode.PixelSize(); mode.Wide() {
		for i, sample := range m.Pix {
			copy(out.Pix[i*size:], entries.Pixel(int(sample), 0))
		}
		return out, nil
	}
	for band := range bands {
		own := (*[256]byte)(entries.Pix[256*band:])
		for i := band; i < len(m.Pix); i += bands {
			out.Pix[i] = own[m.Pix[i]]
		}
	}
	return out, nil
}

// Scale multiplies each sample by a factor and adds an offset.
func (m *Image) Scale(factor, offset float64) *Image {
	out := m.sized(m.Width, m.Height)
	for i := range m.Width * m.Height * m.Mode.Bands() {
		out.SetSample(i, float64(m.Sample(i)*factor)+offset)
	}
	return out
}

// Histogram counts each band's values, in 256 bins, where mask is nil or not zero.
// Wide samples are binned between low and high.
func (m *Image) Histogram(mask *Image, low, high float64) ([]int, error) {
	if mask != nil && (mask.Mode.PixelSize() != 1 || !mask.sameSize(m)) {
		return nil, errors.New("bad transparency mask")
	}
	bands := m.Mode.Bands()
	counts := make([]int, 256*bands)
	wide, scale := m.Mode.Wide(), 255/float32(high-low)
	for i := range m.Width * m.Height {
		switch {
		case mask != nil && mask.Pix[i] == 0:
		case !wide:
			for band, sample := range m.Pix[i*bands:][:bands] {
				counts[256*band+int(sample)]++
			}
		case low < high:
			if bin := truncate(float64(float32(m.Sample(i)-low) * scale)); bin >= 0 && bin < 256 {
				counts[bin]++
			}
		}
	}
	return counts, nil
}

// Extrema returns the lowest and highest sample of a band.
func (m *Image) Extrema(band int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range m.Width * m.Height {
		sample := m.Sample(i*m.Mode.Bands() + band)
		if sample < low {
			low = sample
		}
		if sample > high {
			high = sample
		}
	}
	return low, high
}

// Occupied returns the smallest rectangle around the pixels that are not zero from one of their bytes on.
func (m *Image) Occupied(firstByte int) (box image.Rectangle) {
	for y := range m.Height {
		for x := range m.Width {
			if slices.Max(m.Pixel(x, y)[firstByte:]) != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
