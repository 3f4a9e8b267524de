package imaging

import (
	"errors"
	"math"
	"slices"
)

// Convolve applies a kernel of 3 by 3 or 5 by 5 weights, whose bottom row comes first. The border stays as it is.
func (m *Image) Convolve(kernel []float64, divisor, offset float32) (*Image, error) {
	side := map[int]int{9: 3, 25: 5}[len(kernel)]
	if side == 0 {
		return nil, errors.New("bad kernel size")
	}
	if m.Mode == Float32 || m.Mode.indexed() {
		return nil, ErrMode
	}
	weights := make([]float32, len(kernel))
	for i, weight := range kernel {
		weights[i] = float32(weight) / divisor
	}
	out, reach, bands := m.Clone(), side/2, m.Mode.Bands()
	stride := m.Width * bands
	samples := make([]float32, stride*m.Height)
	for i := range samples {
		samples[i] = float32(m.Sample(i))
	}
	for y := reach; y < m.Height-reach; y++ {
		for i := y*stride + reach*bands; i < (y+1)*stride-reach*bands; i++ {
			sum := offset + 0.5
			for row := range side {
				var rowSum float32
				first := i + (reach-row)*stride - reach*bands
				for column, weight := range weights[row*side:][:side] {
					rowSum += float32(samples[first+column*bands] * weight)
				}
				sum += rowSum
			}
			out.SetSample(i, min(max(float64(sum), 0), math.MaxInt32))
		}
	}
	return out, nil
}

// maxRadius keeps the sum of a blur's window within 32 bits.
const maxRadius = 1 << 20

// BoxBlur averages over a window, some number of times. The radii may have fractions, and the edges repeat.
func (m *Image) BoxBlur(across, down float32, passes int) (*Image, error) {
	if m.Mode.Wide() || m.Mode.indexed() || m.Mode == Bilevel {
		return nil, ErrMode
	}
	if inRange := across >= 0 && down >= 0 && max(across, down) <= maxRadius; !inRange {
		return nil, errors.New("radius must be >= 0, and at most 1048576")
	}
	out := m.Clone()
	for _, radius := range []float32{across, down} {
		for pass := 0; pass < passes && radius > 0 && len(out.Pix) > 0; pass++ {
			out.blurRows(radius)
		}
		out = out.turn(Transpose)
	}
	return out, nil
}

func (m *Image) blurRows(radius float32) {
	whole, bands := int(radius), m.Mode.Bands()
	inner := uint32(float32(1<<24) / (radius*2 + 1))
	outer := (1<<24 - uint32(2*whole+1)*inner) / 2 // the two pixels that the window covers in part
	line := make([]uint32, m.Width)
	at := func(x int) uint32 { return line[min(max(x, 0), len(line)-1)] }
	for y := range m.Height {
		row := m.Row(y)
		for band := range bands {
			for x := range line {
				line[x] = uint32(row[x*bands+band])
			}
			sum := line[0]*uint32(whole+1) + at(whole)*uint32(max(whole-len(line), 0))
			for _, sample := range line[:min(whole, len(line))] {
				sum += sample
			}
			for x := range line {
				sum += at(x+whole) - at(x-whole-1)
				row[x*bands+band] = uint8((sum*inner + (at(x-whole-1)+at(x+whole+1))*outer + 1<<23) >> 24)
			}
		}
	}
}

// GaussianBlur approximates a Gaussian with these standard deviations by three box blurs.
func (m *Image) GaussianBlur(across, down float32) (*Image, error) {
	return m.BoxBlur(boxRadius(across), boxRadius(down), 3)
}

// boxRadius gives the extended box that has a third of the variance (Gwosdek and others, 2011).
func boxRadius(deviation float32) float32 {
	variance := deviation * deviation / 3
	length := float32(math.Sqrt(float64(12*float64(variance)) + 1))
	whole := float32(math.Floor((float64(length) - 1) / 2))
	excess := (2*whole + 1) * (float32(whole*(whole+1)) - float32(3*variance))
	return whole + excess/(6*(variance-float32((whole+1)*(whole+1))))
}

// Unsharp exaggerates by a percentage each difference from the blurred image that is above a threshold.
func (m *Image) Unsharp(radius float32, percent, threshold int) (*Image, error) {
	out, err := m.GaussianBlur(radius, radius)
	if err != nil {
		return nil, err
	}
	for i, sample := range m.Pix {
		detail := int(sample) - int(out.Pix[i])
		out.Pix[i] = sample
		if max(detail, -detail) > threshold {
			out.Pix[i] = Clip8(int(sample) + detail*percent/100)
		}
	}
	return out, nil
}

// maxWindow is the side of the largest window that is sorted.
const maxWindow = 1023

// Rank takes the sample with this rank in a square window around each. The edges repeat.
func (m *Image) Rank(side, rank int) (*Image, error) {
	if side < 1 || side%2 == 0 || side > maxWindow {
		return nil, errors.New("bad filter size")
	}
	if rank < 0 || rank >= side*side {
		return nil, errors.New("bad rank value")
	}
	out, bands := m.sized(m.Width, m.Height), m.Mode.Bands()
	window := make([]float64, side*side)
	for i := range m.Width * m.Height * bands {
		left, top := i/bands%m.Width-side/2, i/bands/m.Width-side/2
		for k := range window {
			x, y := min(max(left+k%side, 0), m.Width-1), min(max(top+k/side, 0), m.Height-1)
			window[k] = m.Sample((y*m.Width+x)*bands + i%bands)
		}
		slices.Sort(window)
		out.SetSample(i, window[rank])
	}
	return out, nil
}
