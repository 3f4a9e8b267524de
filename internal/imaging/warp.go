package imaging

import (
	"errors"
	"image"
	"math"
)

// Mapping is a family of maps from a result's coordinates to its source's. The numbers are Pillow's.
type Mapping int

// The mappings.
const (
	Affine      Mapping = 0 // ax + by + c, dx + ey + f
	Perspective Mapping = 2 // those, over gx + hy + 1
	Quad        Mapping = 3 // a + bx + cy + dxy, e + fx + gy + hxy
)

// Warp draws source into a part of the image. Pixels that map to no place in the source stay as they are.
func (m *Image) Warp(part image.Rectangle, source *Image, mapping Mapping, k []float64, filter Filter) error {
	switch {
	case source.Mode != m.Mode:
		return ErrMode
	case len(k) != map[Mapping]int{Affine: 6, Perspective: 8, Quad: 8}[mapping] || len(k) == 0:
		return errors.New("wrong number of matrix entries")
	case filter != Nearest && filter != Bilinear && filter != Bicubic:
		return errors.New("a transform's filter must be NEAREST, BILINEAR or BICUBIC")
	}
	part = part.Intersect(m.Bounds())
	if mapping == Affine && filter == Nearest && m.Mode != Uint16 {
		m.stepAffine(part, source, k)
		return nil
	}
	for y := range part.Dy() {
		for x := range part.Dx() {
			u, v := mapping.apply(k, float64(x)+0.5, float64(y)+0.5)
			if u >= 0 && u < float64(source.Width) && v >= 0 && v < float64(source.Height) {
				m.interpolate(part.Min.X+x, part.Min.Y+y, source, u, v, filter)
			}
		}
	}
	return nil
}

func (mapping Mapping) apply(k []float64, x, y float64) (u, v float64) {
	if mapping == Quad {
		return k[0] + float64(k[1]*x) + float64(k[2]*y) + float64(k[3]*x*y),
			k[4] + float64(k[5]*x) + float64(k[6]*y) + float64(k[7]*x*y)
	}
	u, v = float64(k[0]*x)+float64(k[1]*y)+k[2], float64(k[3]*x)+float64(k[4]*y)+k[5]
	if mapping == Perspective {
		depth := float64(k[6]*x) + float64(k[7]*y) + 1
		return u / depth, v / depth
	}
	return u, v
}

// stepAffine takes the nearest pixel, moving through the source by repeated addition. The errors that this gathers
// decide ties, so they must be Pillow's: unless the map only scales, its steps have sixteen bits of fraction.
func (m *Image) stepAffine(part image.Rectangle, source *Image, k []float64) {
	a, b, d, e := k[0], k[1], k[3], k[4]
	rowU, rowV := k[2]+b/2+a/2, k[5]+e/2+d/2
	if (b != 0 || d != 0) && fitsFixedPoint(k, part.Size()) {
		round := func(v float64) float64 { return math.Floor(v*65536+0.5) / 65536 }
		rowU, rowV = round(k[2]+a/2+b/2), round(k[5]+d/2+e/2)
		a, b, d, e = round(a), round(b), round(d), round(e)
	}
	size, width, height := m.Mode.PixelSize(), float64(source.Width), float64(source.Height)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row, u, v := m.Row(y), rowU, rowV
		for x := part.Min.X; x < part.Max.X; x++ {
			if u >= 0 && u < width && v >= 0 && v < height {
				copy(row[x*size:][:size], source.Pix[(int(v)*source.Width+int(u))*size:])
			}
			u, v = u+a, v+d
		}
		rowU, rowV = rowU+b, rowV+e
	}
}

func fitsFixedPoint(k []float64, size image.Point) bool {
	for _, corner := range []image.Point{{}, {X: size.X}, {Y: size.Y}, size} {
		if u, v := Affine.apply(k, float64(corner.X), float64(corner.Y)); max(math.Abs(u), math.Abs(v)) >= 32768 {
			return false
		}
	}
	return true
}

// interpolate sets one pixel from the place (u, v) in source, whose edges repeat.
func (m *Image) interpolate(x, y int, source *Image, u, v float64, filter Filter) {
	if filter == Nearest {
		copy(m.Pixel(x, y), source.Pixel(int(u), int(v)))
		return
	}
	u, v = u-0.5, v-0.5
	left, top := math.Floor(u), math.Floor(v)
	bands := m.Mode.Bands()
	first, end := 0, 4
	if filter == Bilinear {
		first, end = 1, 3
	}
	var columns, rows [4]int
	for i := first; i < end; i++ {
		columns[i] = min(max(int(left)+i-1, 0), source.Width-1) * bands
		rows[i] = min(max(int(top)+i-1, 0), source.Height-1) * source.Width * bands
	}
	for band := range bands {
		var across, down [4]float64
		for j := first; j < end; j++ {
			for i := first; i < end; i++ {
				across[i] = source.Sample(rows[j] + columns[i] + band)
			}
			if m.Mode == Float32 {
				down[j] = between[float32](filter, &across, u-left)
			} else {
				down[j] = between[float64](filter, &across, u-left)
			}
		}
		m.SetSample((y*m.Width+x)*bands+band, between[float64](filter, &down, v-top))
	}
}

// between gives the value at a fraction of the way from the second sample to the third. Differences are taken in T.
func between[T float32 | float64](filter Filter, samples *[4]float64, t float64) float64 {
	a, b, c, d := T(samples[0]), T(samples[1]), T(samples[2]), T(samples[3])
	if filter == Bilinear {
		return samples[1] + float64(float64(c-b)*t)
	}
	slope, bend, twist := float64(c-a), float64(2*(a-b)+c-d), float64(b-a-c+d)
	return samples[1] + float64(t*(slope+float64(t*(bend+float64(t*twist)))))
}
