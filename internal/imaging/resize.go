package imaging

import (
	"errors"
	"fmt"
	"image"
	"math"
)

// Filter says how pixels are interpolated. The numbers are Pillow's.
type Filter int

// The filters.
const (
	Nearest Filter = iota
	Lanczos
	Bilinear
	Bicubic
	Box
	Hamming
)

// Support is how far a filter reaches, in pixels.
func (f Filter) Support() float64 { return [...]float64{0.5, 3, 1, 2, 0.5, 1}[f] }

func (f Filter) weight(offset float64) float64 {
	x := math.Abs(offset)
	switch {
	case f == Box && offset > -0.5 && offset <= 0.5, x == 0:
		return 1
	case x >= f.Support() && (f != Lanczos || offset != -3):
		return 0
	case f == Bilinear:
		return 1 - x
	case f == Hamming:
		return sinc(x) * (float64(float32(0.54)) + float64(float64(float32(0.46))*math.Cos(x*math.Pi)))
	case f == Lanczos:
		return sinc(x) * sinc(x/3)
	case x < 1:
		return float64((float64(1.5*x)-2.5)*x*x) + 1
	}
	return (float64((float64((x-5)*x)+8)*x) - 4) * -0.5
}

func sinc(x float64) float64 { return math.Sin(x*math.Pi) / (x * math.Pi) }

// Region is a part of an image whose edges may fall inside pixels.
type Region struct{ Left, Top, Right, Bottom float32 }

// Whole is the region that covers the image.
func (m *Image) Whole() Region { return Region{0, 0, float32(m.Width), float32(m.Height)} }

// Resize scales a region of the image to a new size. Alpha is treated as any other band.
func (m *Image) Resize(width, height int, filter Filter, region Region) (*Image, error) {
	if err := m.checkResize(width, height, filter, region); err != nil {
		return nil, err
	}
	if filter == Nearest {
		out := m.sized(width, height)
		matrix := []float64{
			float64(region.Right-region.Left) / float64(width), 0, float64(region.Left),
			0, float64(region.Bottom-region.Top) / float64(height), float64(region.Top),
		}
		return out, out.Warp(out.Bounds(), m, Affine, matrix, Nearest)
	}
	// The order of the passes shows in the rounding. Rows go first only if the image is extremely tall.
	if m.Height > 100*m.Width && height < m.Height {
		rows := m.resampleRows(taps(m.Height, height, region.Top, region.Bottom, filter))
		return rows.resampleColumns(taps(m.Width, width, region.Left, region.Right, filter)), nil
	}
	if err := CheckSize(width, m.Height); err != nil {
		return nil, err
	}
	rows := taps(m.Height, height, region.Top, region.Bottom, filter)
	out := m.rowsUnder(rows)
	if width != m.Width || region.Left != 0 || region.Right != float32(width) {
		out = out.resampleColumns(taps(m.Width, width, region.Left, region.Right, filter))
	}
	return out.resampleRows(rows), nil
}

func (m *Image) checkResize(width, height int, filter Filter, region Region) error {
	switch whole := m.Whole(); {
	case filter < Nearest || filter > Hamming:
		return fmt.Errorf("Unknown resampling filter (%d).", filter)
	case width < 1 || height < 1:
		return errors.New("height and width must be > 0")
	case region.Left < 0 || region.Top < 0:
		return errors.New("box offset can't be negative")
	case region.Right > whole.Right || region.Bottom > whole.Bottom:
		return errors.New("box can't exceed original image size")
	case region.Right >= region.Left && region.Bottom >= region.Top:
		return CheckSize(width, height)
	}
	return errors.New("box can't be empty")
}

// rowsUnder returns the rows that the taps read, without a copy, and makes the taps count from the first of them.
func (m *Image) rowsUnder(rows []tap) *Image {
	first, last := rows[0].first, rows[len(rows)-1]
	end, size := last.first+len(last.weights), m.Width*m.Mode.PixelSize()
	for i := range rows {
		rows[i].first -= first
	}
	return &Image{Mode: m.Mode, Width: m.Width, Height: end - first, Pix: m.Pix[first*size : end*size]}
}

// weightBits is the fraction of a fixed-point weight. It leaves room for a byte and for a filter's overshoot.
const weightBits = 22

// tap is the weights of the neighbouring pixels that make one pixel of the result.
type tap struct {
	first   int
	weights []float64
	fixed   []int32
}

func taps(inSize, outSize int, from, to float32, filter Filter) []tap {
	step := float64(to-from) / float64(outSize)
	stretch := max(step, 1)
	reach, shrink := float64(filter.Support()*stretch), 1/stretch
	room := outSize * (2*int(math.Ceil(reach)) + 1)
	weights, fixed := make([]float64, 0, room), make([]int32, 0, room)

	all := make([]tap, outSize)
	for i := range all {
		centre := float64(from) + float64((float64(i)+0.5)*step)
		first := min(max(int(centre-reach+0.5), 0), inSize)
		start, sum := len(weights), 0.0
		for at := first; at < min(int(centre+reach+0.5), inSize); at++ {
			weight := filter.weight((float64(at) - centre + 0.5) * shrink)
			weights = append(weights, weight)
			sum += weight
		}
		for k := start; k < len(weights); k++ {
			if sum != 0 {
				weights[k] /= sum
			}
			fixed = append(fixed, int32(weights[k]*(1<<weightBits)+math.Copysign(0.5, weights[k])))
		}
		all[i] = tap{first, weights[start:], fixed[start:]}
	}
	return all
}

const halfWeight = 1 << (weightBits - 1)

// resampleColumns changes the width.
func (m *Image) resampleColumns(columns []tap) *Image {
	out := m.sized(len(columns), m.Height)
	for y := range m.Height {
		switch {
		case m.Mode.Wide():
			for x, t := range columns {
				out.setRounded(y*out.Width+x, m.weigh(t.weights, y*m.Width+t.first, 1))
			}
		case m.Mode.Bands() == 3:
			resampleTriples(out.Row(y), m.Row(y), columns)
		default:
			resampleBytes(out.Row(y), m.Row(y), columns, m.Mode.Bands())
		}
	}
	return out
}

func resampleBytes(out, in []byte, columns []tap, bands int) {
	for x, t := range columns {
		for band := range bands {
			sum, at := int32(halfWeight), t.first*bands+band
			for k, weight := range t.fixed {
				sum += weight * int32(in[at+k*bands])
			}
			out[x*bands+band] = Clip8(sum >> weightBits)
		}
	}
}

// resampleTriples is resampleBytes for RGB, where a data loader spends most of its time.
func resampleTriples(out, in []byte, columns []tap) {
	for x := range columns {
		var r, g, b int32 = halfWeight, halfWeight, halfWeight
		at := 3 * columns[x].first
		for _, weight := range columns[x].fixed {
			p := in[at : at+3 : at+3]
			r += weight * int32(p[0])
			g += weight * int32(p[1])
			b += weight * int32(p[2])
			at += 3
		}
		p := out[3*x : 3*x+3]
		p[0], p[1], p[2] = Clip8(r>>weightBits), Clip8(g>>weightBits), Clip8(b>>weightBits)
	}
}

// resampleRows changes the height.
func (m *Image) resampleRows(rows []tap) *Image {
	out := m.sized(m.Width, len(rows))
	sums := make([]int32, m.Width*m.Mode.Bands())
	for y, t := range rows {
		if m.Mode.Wide() {
			for x := range m.Width {
				out.setRounded(y*m.Width+x, m.weigh(t.weights, t.first*m.Width+x, m.Width))
			}
			continue
		}
		clear(sums)
		for k, weight := range t.fixed {
			for i, sample := range m.Row(t.first + k)[:len(sums)] {
				sums[i] += weight * int32(sample)
			}
		}
		row := out.Row(y)[:len(sums)]
		for i, sum := range sums {
			row[i] = Clip8((sum + halfWeight) >> weightBits)
		}
	}
	return out
}

func (m *Image) weigh(weights []float64, first, stride int) (sum float64) {
	for k, weight := range weights {
		sum += float64(m.Sample(first+k*stride) * weight)
	}
	return sum
}

func (m *Image) setRounded(index int, value float64) {
	if m.Mode != Float32 {
		value += math.Copysign(0.5, value)
	}
	m.SetSample(index, value)
}

// Reduce shrinks a part of the image by whole factors, averaging each block of pixels.
func (m *Image) Reduce(factor image.Point, part image.Rectangle) (*Image, error) {
	switch {
	case m.Mode.indexed() || m.Mode == Bilevel || m.Mode == Uint16:
		return nil, ErrMode
	case factor.X < 1 || factor.Y < 1:
		return nil, errors.New("scale must be > 0")
	case part.Empty() || !part.In(m.Bounds()):
		return nil, errors.New("box can't be empty or exceed original image size")
	}
	out := m.sized((part.Dx()-1)/factor.X+1, (part.Dy()-1)/factor.Y+1)
	bands := m.Mode.Bands()
	for i := range out.Width * out.Height * bands {
		corner := part.Min.Add(image.Pt(i/bands%out.Width*factor.X, i/bands/out.Width*factor.Y))
		block := image.Rectangle{Min: corner, Max: corner.Add(factor)}.Intersect(part)
		sum, count := m.sum(block, i%bands), block.Dx()*block.Dy()
		if m.Mode.Wide() {
			out.setRounded(i, sum*(1/float64(count)))
			continue
		}
		reciprocal := int64(float32(1<<24) / float32(count))
		out.Pix[i] = uint8((int64(sum) + int64(count/2)) * reciprocal >> 24)
	}
	return out, nil
}

func (m *Image) sum(block image.Rectangle, band int) (sum float64) {
	bands := m.Mode.Bands()
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for x := block.Min.X; x < block.Max.X; x++ {
			sum += m.Sample((y*m.Width+x)*bands + band)
		}
	}
	return sum
}
