// Package stream gives NumPy's sequences of random numbers: for one seed, the same values in the same order.
package stream

import "math/bits"

// Bits is a source of random words. Each kind has its own way to make the other widths from its natural one.
type Bits interface {
	Uint32() uint32
	Uint64() uint64
	// Float64 lies in [0, 1).
	Float64() float64
}

// TwisterWords is the length of the Mersenne Twister's state.
const TwisterWords = 624

// Twister is MT19937.
type Twister struct {
	Key [TwisterWords]uint32
	// Position is the first unused word.
	Position int
}

// Seed starts the stream from one word, as RandomState does.
func (m *Twister) Seed(word uint32) {
	for i := range m.Key {
		m.Key[i] = word
		word = 1812433253*(word^word>>30) + uint32(i+1)
	}
	m.Position = TwisterWords
}

// SeedWords starts the stream from a key of any length but 0.
func (m *Twister) SeedWords(words []uint32) {
	m.Seed(19650218)
	i := 1
	stir := func(factor, extra uint32) {
		m.Key[i] = m.Key[i] ^ (m.Key[i-1]^m.Key[i-1]>>30)*factor + extra
		if i++; i == TwisterWords {
			m.Key[0], i = m.Key[TwisterWords-1], 1
		}
	}
	for step := range max(TwisterWords, len(words)) {
		stir(1664525, words[step%len(words)]+uint32(step%len(words)))
	}
	for range TwisterWords - 1 {
		stir(1566083941, -uint32(i))
	}
	m.Key[0] = 1 << 31
}

// Uint32 implements Bits.
func (m *Twister) Uint32() uint32 {
	if m.Position >= TwisterWords {
		for i := range m.Key {
			joined := m.Key[i]&(1<<31) | m.Key[(i+1)%TwisterWords]&(1<<31-1)
			m.Key[i] = m.Key[(i+397)%TwisterWords] ^ joined>>1 ^ -(joined&1)&0x9908b0df
		}
		m.Position = 0
	}
	word := m.Key[m.Position]
	m.Position++
	word ^= word >> 11
	word ^= word << 7 & 0x9d2c5680
	word ^= word << 15 & 0xefc60000
	return word ^ word>>18
}

// Uint64 implements Bits.
func (m *Twister) Uint64() uint64 { return uint64(m.Uint32())<<32 | uint64(m.Uint32()) }

// Float64 implements Bits.
func (m *Twister) Float64() float64 {
	return float64(int64(m.Uint32()>>5)<<26|int64(m.Uint32()>>6)) * 0x1p-53
}

// Wide is an unsigned number of 128 bits.
type Wide struct{ High, Low uint64 }

func (a Wide) add(b Wide) Wide {
	low, carry := bits.Add64(a.Low, b.Low, 0)
	return Wide{a.High + b.High + carry, low}
}

func (a Wide) mul(b Wide) Wide {
	high, low := bits.Mul64(a.Low, b.Low)
	return Wide{high + a.High*b.Low + a.Low*b.High, low}
}

// PCG is PCG64: a congruential generator of 128 bits, whose halves are folded and rotated.
type PCG struct {
	State, Increment Wide
	// Spare is the upper half of the last word, if HasSpare says that it is unused.
	Spare    uint32
	HasSpare bool
}

// NewPCG starts a stream from the eight words that a seed sequence gives.
func NewPCG(words []uint32) *PCG {
	pair := func(i int) uint64 { return uint64(words[2*i+1])<<32 | uint64(words[2*i]) }
	p := &PCG{Increment: Wide{pair(2)<<1 | pair(3)>>63, pair(3)<<1 | 1}}
	p.State = p.Increment.add(Wide{pair(0), pair(1)})
	p.Uint64()
	return p
}

// Uint64 implements Bits.
func (p *PCG) Uint64() uint64 {
	p.State = p.State.mul(Wide{2549297995355413924, 4865540595714422341}).add(p.Increment)
	return bits.RotateLeft64(p.State.High^p.State.Low, -int(p.State.High>>58))
}

// Uint32 implements Bits.
func (p *PCG) Uint32() uint32 {
	if p.HasSpare = !p.HasSpare; !p.HasSpare {
		return p.Spare
	}
	word := p.Uint64()
	p.Spare = uint32(word >> 32)
	return uint32(word)
}

// Float64 implements Bits.
func (p *PCG) Float64() float64 { return float64(p.Uint64()>>11) * 0x1p-53 }

// hasher scrambles each word with the next of a sequence of keys.
type hasher struct{ key, step uint32 }

func (h *hasher) hash(word uint32) uint32 {
	word ^= h.key
	h.key *= h.step
	word *= h.key
	return word ^ word>>16
}

// Expand is SeedSequence: it mixes entropy into a pool, and draws so many words of state from that.
func Expand(entropy []uint32, poolSize, count int) []uint32 {
	in, pool := hasher{0x43b0d7e5, 0x931e8875}, make([]uint32, poolSize)
	mix := func(into int, word uint32) {
		mixed := 0xca01f9dd*pool[into] - 0x4973f715*in.hash(word)
		pool[into] = mixed ^ mixed>>16
	}
	rest := entropy[copy(pool, entropy):]
	for i, word := range pool {
		pool[i] = in.hash(word)
	}
	for from := range pool {
		for into := range pool {
			if into != from {
				mix(into, pool[from])
			}
		}
	}
	for _, word := range rest {
		for into := range pool {
			mix(into, word)
		}
	}

	out, state := hasher{0x8b51f9dd, 0x58f38ded}, make([]uint32, count)
	for i := range state {
		state[i] = out.hash(pool[i%poolSize])
	}
	return state
}
