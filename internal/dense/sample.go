package dense

import (
	"math"
	"slices"
)

// Float32 draws from [0, 1), using one word.
func (g *Generator) Float32() float32 { return float32(g.Uint32()&(1<<24-1)) * 0x1p-24 }

// Float64 draws from [0, 1), using two words.
func (g *Generator) Float64() float64 {
	high := uint64(g.Uint32() & (1<<21 - 1))
	return float64(int64(high<<32|uint64(g.Uint32()))) * 0x1p-53
}

// Normal draws by the Box-Muller transform, which makes two numbers. The second is kept for the next call.
func (g *Generator) Normal(mean, deviation float64) float64 {
	standard := g.spare
	if !g.hasSpare {
		sin, cos := math.Sincos(2 * math.Pi * g.Float64())
		radius := math.Sqrt(-2 * math.Log1p(-g.Float64()))
		standard, g.spare = radius*cos, radius*sin
	}
	g.hasSpare = !g.hasSpare
	return math.FMA(standard, deviation, mean)
}

// FillUniform draws each element of a dense floating view from [from, to), in the order of memory.
func (g *Generator) FillUniform(v View, from, to float64) {
	low, high := float32(from), float32(to)
	switch v.DType {
	case Float32:
		fillBelow(Flat[float32](v), low, high, func() float32 { return fma32(g.Float32(), high-low, low) })
	case Float64:
		fillBelow(Flat[float64](v), from, to, func() float64 { return math.FMA(g.Float64(), to-from, from) })
	case Float16:
		fillBelow(Flat[Half](v), ToHalf(low), ToHalf(high), func() Half { return ToHalf(fma32(g.Float32(), high-low, low)) })
	default:
		fillBelow(Flat[Brain](v), ToBrain(low), ToBrain(high), func() Brain { return ToBrain(fma32(g.Float32(), high-low, low)) })
	}
}

// fillBelow puts low where rounding has reached high.
func fillBelow[T comparable](elements []T, low, high T, next func() T) {
	for i := range elements {
		if elements[i] = next(); elements[i] == high {
			elements[i] = low
		}
	}
}

// normalBlock is how many uniform numbers are transformed together: the first half give radii, the second angles.
const normalBlock = 16

// FillNormal draws each element of a contiguous floating view.
// A last block that is not whole is drawn anew over the end of the one before it.
func (g *Generator) FillNormal(v View, mean, deviation float64) {
	single := func(block []float32) { boxMuller32(block, float32(mean), float32(deviation)) }
	switch count := v.Len(); {
	case count < normalBlock:
		for i := range count {
			v.SetFloat(v.Offset+i, g.Normal(mean, deviation))
		}
	case v.DType == Float32:
		fillBlocks(Flat[float32](v), g.Float32, single)
	case v.DType == Float64:
		fillBlocks(Flat[float64](v), g.Float64, func(block []float64) { boxMuller64(block, mean, deviation) })
	default:
		block := make([]float32, normalBlock)
		for start := 0; start < count; start += normalBlock {
			fillBlocks(block, g.Float32, single)
			for i, x := range block {
				v.SetFloat(v.Offset+min(start, count-normalBlock)+i, float64(x))
			}
		}
	}
}

func fillBlocks[T any](elements []T, uniform func() T, transform func(block []T)) {
	for block := range slices.Chunk(elements, normalBlock) {
		for i := range block {
			block[i] = uniform()
		}
		if len(block) == normalBlock {
			transform(block)
		} else {
			fillBlocks(elements[len(elements)-normalBlock:], uniform, transform)
		}
	}
}

func boxMuller64(block []float64, mean, deviation float64) {
	for i := range normalBlock / 2 {
		radius := math.Sqrt(-2 * math.Log(1-block[i]))
		sin, cos := math.Sincos(2 * math.Pi * block[i+normalBlock/2])
		block[i], block[i+normalBlock/2] = math.FMA(radius*cos, deviation, mean), math.FMA(radius*sin, deviation, mean)
	}
}
