package stream

import (
	"math"
	"sync"

	"github.com/magneto/magneto/internal/python/number"
)

// ziggurat covers a density with 256 layers of equal area, as Marsaglia and Tsang describe.
type ziggurat struct {
	// tail is where the widest layer ends.
	tail float64
	// inner is the share of each layer's width that lies wholly under the density.
	width, height, inner [256]float64
}

func newZiggurat(tail, area float64, density, inverse func(float64) float64) *ziggurat {
	z := &ziggurat{tail: tail}
	z.width[255], z.height[255] = tail, density(tail)
	z.width[0], z.height[0], z.inner[0] = area/z.height[255], 1, tail*z.height[255]/area
	for i := 254; i > 0; i-- {
		z.width[i] = inverse(area/z.width[i+1] + z.height[i+1])
		z.height[i], z.inner[i+1] = density(z.width[i]), z.width[i]/z.width[i+1]
	}
	return z
}

func bell(x float64) float64  { return number.Exp(-0.5 * x * x) }
func decay(x float64) float64 { return number.Exp(-x) }

var (
	normalLayers = sync.OnceValue(func() *ziggurat {
		return newZiggurat(3.6541528853610088, 0.00492867323397465524494, bell, func(y float64) float64 {
			return math.Sqrt(-2 * number.Log(y))
		})
	})
	exponentialLayers = sync.OnceValue(func() *ziggurat {
		return newZiggurat(7.69711747013104972, 0.0039496598225815571993, decay, func(y float64) float64 {
			return -number.Log(y)
		})
	})
)

// under decides a point in the part of a layer that the density cuts through.
func (z *ziggurat) under(layer uint8, uniform, density float64) bool {
	return (z.height[layer-1]-z.height[layer])*uniform+z.height[layer] < density
}

// Float32 lies in [0, 1).
func (s *Stream) Float32() float64 { return float64(s.Uint32()>>8) * 0x1p-24 }

// Normal draws from the standard normal distribution.
func (s *Stream) Normal() float64 {
	if s.Legacy {
		return s.polarNormal()
	}
	return layeredNormal(s.Uint64, 52, s.Float64)
}

// Normal32 is Normal from half as many bits.
func (s *Stream) Normal32() float64 {
	return layeredNormal(func() uint64 { return uint64(s.Uint32()) }, 23, s.Float32)
}

func layeredNormal(draw func() uint64, digits int, uniform func() float64) float64 {
	for z := normalLayers(); ; {
		word := draw()
		layer, mantissa := uint8(word), word>>9&(1<<digits-1)
		share := float64(mantissa) / float64(uint64(1)<<digits)
		width := z.width[layer]
		if digits < 52 {
			width = float64(float32(width))
		}
		x := share * width * (1 - 2*float64(word>>8&1))
		switch {
		case share < z.inner[layer]:
			return x
		case layer == 0:
			return z.normalTail(uniform) * (1 - 2*float64(mantissa>>8&1))
		case z.under(layer, uniform(), bell(x)):
			return x
		}
	}
}

func (z *ziggurat) normalTail(uniform func() float64) float64 {
	for {
		x := -math.Log1p(-uniform()) * (1 / z.tail)
		if y := -math.Log1p(-uniform()); y+y > x*x {
			return z.tail + x
		}
	}
}

func (s *Stream) polarNormal() float64 {
	if s.HasGauss {
		spare := s.Gauss
		s.Gauss, s.HasGauss = 0, false
		return spare
	}
	for {
		x, y := 2*s.Float64()-1, 2*s.Float64()-1
		if square := float64(x*x) + float64(y*y); square < 1 && square != 0 {
			scale := math.Sqrt(-2 * number.Log(square) / square)
			s.Gauss, s.HasGauss = scale*x, true
			return scale * y
		}
	}
}

// Exponential draws from the exponential distribution of mean 1.
func (s *Stream) Exponential() float64 {
	if s.Legacy {
		return -number.Log(1 - s.Float64())
	}
	for z := exponentialLayers(); ; {
		word := s.Uint64() >> 3
		layer, share := uint8(word), float64(word>>8)*0x1p-53
		switch x := share * z.width[layer]; {
		case share < z.inner[layer]:
			return x
		case layer == 0:
			return z.tail - math.Log1p(-s.Float64())
		case z.under(layer, s.Float64(), decay(x)):
			return x
		}
	}
}
