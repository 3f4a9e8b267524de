package stream

import (
	"math"
	"math/bits"
)

// Stream draws from distributions. NumPy has two sets of algorithms for that.
type Stream struct {
	Bits
	// Legacy chooses those of RandomState, and not of Generator.
	Legacy bool
	// Gauss is the second of a pair of normal numbers, if HasGauss says that it is unused.
	Gauss    float64
	HasGauss bool
}

// masked draws until the low bits are at most a bound.
func masked(most uint64, draw func() uint64) uint64 {
	for mask := ^uint64(0) >> bits.LeadingZeros64(most); ; {
		if n := draw() & mask; n <= most {
			return n
		}
	}
}

// multiplied is Lemire's method: the upper half of a product, unless the lower shows that it would be biased.
func multiplied(most uint64, width int, draw func() uint64) uint64 {
	count, all := most+1, ^uint64(0)>>(64-width)
	for {
		high, low := bits.Mul64(draw()<<(64-width), count)
		if low >>= 64 - width; low >= count || low >= (all-most)%count {
			return high
		}
	}
}

// Integers gives a way to draw from 0 to most for an array whose elements have so many bits.
// Narrow elements share a word, and what is left of the last one is lost.
func (s *Stream) Integers(width int) func(most uint64) uint64 {
	var word uint32
	left := 0
	narrow := func() uint64 {
		if left == 0 {
			word, left = s.Uint32(), 32
		}
		size := min(width, 32)
		piece := uint64(word) & (1<<size - 1)
		word, left = word>>size, left-size
		return piece
	}
	return func(most uint64) uint64 {
		draw, size := narrow, min(width, 32)
		if most > math.MaxUint32 {
			draw, size = s.Uint64, 64
		}
		switch {
		case most == 0:
			return 0
		case s.Legacy || most == ^uint64(0)>>(64-size):
			return masked(most, draw)
		}
		return multiplied(most, size, draw)
	}
}

// Shuffle is Fisher and Yates's method, from the end.
func (s *Stream) Shuffle(length int, swap func(i, j int)) {
	narrow := func() uint64 { return uint64(s.Uint32()) }
	for i := length - 1; i > 0; i-- {
		if uint64(i) > math.MaxUint32 {
			swap(i, int(masked(uint64(i), s.Uint64)))
		} else {
			swap(i, int(masked(uint64(i), narrow)))
		}
	}
}

// Sample draws distinct positions as Generator does: by Floyd's method, or by shuffling the end of all of them.
func (s *Stream) Sample(population, count int, shuffled bool) []int {
	draw := s.Integers(64)
	shuffleFrom := func(list []int, first int) {
		for i := len(list) - 1; i >= first; i-- {
			j := draw(uint64(i))
			list[i], list[j] = list[j], list[i]
		}
	}
	if share := map[bool]int{true: 50, false: 20}[shuffled]; population > 10000 && count > population/share {
		all := make([]int, population)
		for i := range all {
			all[i] = i
		}
		shuffleFrom(all, max(population-count, 1))
		return all[population-count:]
	}

	sample, taken := make([]int, count), make(map[int]bool, count)
	for i := range sample {
		last := population - count + i
		if sample[i] = int(draw(uint64(last))); taken[sample[i]] {
			sample[i] = last
		}
		taken[sample[i]] = true
	}
	if shuffled {
		shuffleFrom(sample, 1)
	}
	return sample
}
