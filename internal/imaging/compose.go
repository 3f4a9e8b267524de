package imaging

import (
	"bytes"
	"errors"
	"image"
)

// Fill sets every pixel to the given bytes.
func (m *Image) Fill(pixel []byte) error {
	if len(pixel) != m.Mode.PixelSize() {
		return ErrMismatch
	}
	m.Pix = bytes.Repeat(pixel, m.Width*m.Height)
	return nil
}

// Paste draws source with its top left corner at a point. The last band of mask, if there is one, is its opacity.
func (m *Image) Paste(source *Image, at image.Point, mask *Image) error {
	if source.Mode.PixelSize() != m.Mode.PixelSize() || (mask != nil && !mask.sameSize(source)) {
		return ErrMismatch
	}
	if mask != nil && !mask.Mode.masks() {
		return errors.New("bad transparency mask")
	}
	if source == m {
		source = m.Clone()
	}
	part, size := source.Bounds().Add(at).Intersect(m.Bounds()), m.Mode.PixelSize()
	for y := part.Min.Y; y < part.Max.Y; y++ {
		to, skipped := m.Row(y)[part.Min.X*size:part.Max.X*size], part.Min.X-at.X
		from := source.Row(y - at.Y)[skipped*size:]
		if mask == nil {
			copy(to, from)
			continue
		}
		bands := mask.Mode.Bands()
		opacities := mask.Row(y - at.Y)[(skipped+1)*bands-1:]
		for i := range to {
			to[i] = mask.Mode.cover(to[i], from[i], int(opacities[i/size*bands]))
		}
	}
	return nil
}

func (m Mode) masks() bool {
	return m == Bilevel || m == Grey || m == GreyAlpha || m == RGBA || m == RGBPremultiplied
}

// cover mixes two samples under a mask of this mode.
func (m Mode) cover(under, over uint8, opacity int) uint8 {
	switch {
	case m == Bilevel && opacity != 0:
		return over
	case m == RGBPremultiplied:
		return over255(int(under)*(255-opacity)) + over
	}
	return over255(int(under)*(255-opacity) + int(over)*opacity)
}

// Blend goes from one image towards another, or past either for a fraction outside 0 to 1.
func Blend(from, to *Image, fraction float32) (*Image, error) {
	if from.Mode.Wide() || from.Mode.indexed() || from.Mode == Bilevel || to.Mode.indexed() || to.Mode == Bilevel {
		return nil, ErrMode
	}
	if to.Mode.Wide() || from.Mode.Bands() != to.Mode.Bands() || !from.sameSize(to) {
		return nil, ErrMismatch
	}
	out := from.sized(from.Width, from.Height)
	for i, sample := range from.Pix {
		start := float32(sample)
		out.Pix[i] = uint8(saturate(float64(start+float32(fraction*(float32(to.Pix[i])-start))), 255))
	}
	return out, nil
}

// Over composites one image with alpha on top of another.
func Over(bottom, top *Image) (*Image, error) {
	if bottom.Mode != RGBA && bottom.Mode != GreyAlpha {
		return nil, ErrMode
	}
	if bottom.Mode != top.Mode || !bottom.sameSize(top) {
		return nil, ErrMismatch
	}
	const fractionBits = 7
	out, bands := bottom.Clone(), bottom.Mode.Bands()
	for last := bands - 1; last < len(out.Pix); last += bands {
		opacity := int(top.Pix[last])
		if opacity == 0 {
			continue
		}
		total := 255*opacity + int(bottom.Pix[last])*(255-opacity)
		share := opacity * 255 * 255 << fractionBits / total
		for i := last - bands + 1; i < last; i++ {
			sum := int(top.Pix[i])*share + int(bottom.Pix[i])*(255<<fractionBits-share) + 128<<fractionBits
			out.Pix[i] = uint8((sum>>8 + sum) >> (8 + fractionBits))
		}
		out.Pix[last] = over255(total)
	}
	return out, nil
}

// Combine gives each sample from a table of 256 rows, one for each value in a, and 256 columns, one for each in b.
// The result has the area that both images have.
func Combine(a, b *Image, table []byte) (*Image, error) {
	if a.Mode.Wide() || b.Mode.Wide() || a.Mode.Bands() != b.Mode.Bands() || len(table) != 1<<16 {
		return nil, ErrMismatch
	}
	out := a.sized(min(a.Width, b.Width), min(a.Height, b.Height))
	for y := range out.Height {
		left, right, row := a.Row(y), b.Row(y), out.Row(y)
		for i := range row {
			row[i] = table[int(left[i])<<8|int(right[i])]
		}
	}
	return out, nil
}
