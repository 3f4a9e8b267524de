package dense

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/magneto/magneto/internal/diag"
)

// The length of the Mersenne Twister's state, and the distance between the words that it mixes.
const (
	stateWords = 624
	mixedWord  = 397
)

// Generator is PyTorch's CPU stream of random numbers: MT19937. Copying the value saves its state.
type Generator struct {
	lock  *sync.Mutex
	seed  uint64
	words [stateWords]uint32
	// next is the first unused word.
	next int
	// spare is the second of a pair of normal numbers.
	spare    float64
	hasSpare bool
}

// NewGenerator makes a generator with the given seed.
func NewGenerator(seed uint64) *Generator {
	g := &Generator{lock: new(sync.Mutex)}
	g.Seed(seed)
	return g
}

// EntropySeed gives a seed that differs from run to run.
func EntropySeed() uint64 { return rand.Uint64() >> 11 }

// Exclusively runs f while no other goroutine uses the generator. Draws are made inside it.
func (g *Generator) Exclusively(f func()) {
	g.lock.Lock()
	defer g.lock.Unlock()
	f()
}

// Seed restarts the stream, which depends on the low 32 bits only.
func (g *Generator) Seed(seed uint64) {
	g.lock.Lock()
	defer g.lock.Unlock()

	g.seed, g.next, g.hasSpare = seed, stateWords, false
	word := uint32(seed)
	for i := range g.words {
		g.words[i] = word
		word = 1812433253*(word^word>>30) + uint32(i+1)
	}
}

// Reseed restarts the stream from an EntropySeed, which it gives.
func (g *Generator) Reseed() uint64 {
	seed := EntropySeed()
	g.Seed(seed)
	return seed
}

// InitialSeed gives the seed that the stream last started from.
func (g *Generator) InitialSeed() uint64 { return g.seed }

// Uint32 draws one word.
func (g *Generator) Uint32() uint32 {
	if g.next == stateWords {
		g.twist()
	}
	g.next++
	return temper(g.words[g.next-1])
}

// Words draws a word into each element.
func (g *Generator) Words(words []uint32) {
	for len(words) > 0 {
		if g.next == stateWords {
			g.twist()
		}
		count := min(len(words), stateWords-g.next)
		for i, word := range g.words[g.next:][:count] {
			words[i] = temper(word)
		}
		g.next, words = g.next+count, words[count:]
	}
}

// Float64 draws from [0, 1), using two words.
func (g *Generator) Float64() float64 {
	high := int64(g.Uint32() & (1<<21 - 1))
	return float64(high<<32|int64(g.Uint32())) * 0x1p-53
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

func temper(word uint32) uint32 {
	word ^= word >> 11
	word ^= word << 7 & 0x9d2c5680
	word ^= word << 15 & 0xefc60000
	return word ^ word>>18
}

func (g *Generator) twist() {
	mix := func(this, following, far uint32) uint32 {
		return far ^ (this&(1<<31)|following&(1<<31-1))>>1 ^ -(following&1)&0x9908b0df
	}
	w := &g.words
	for i := range stateWords - mixedWord {
		w[i] = mix(w[i], w[i+1], w[i+mixedWord])
	}
	for i := stateWords - mixedWord; i < stateWords-1; i++ {
		w[i] = mix(w[i], w[i+1], w[i+mixedWord-stateWords])
	}
	w[stateWords-1] = mix(w[stateWords-1], w[0], w[mixedWord-1])
	g.next = 0
}

// savedState is the layout of the bytes that torch.get_rng_state gives.
type savedState struct {
	Seed uint64
	// Left is one more than the number of unused words.
	Left, Seeded int32
	Next         uint64
	Words        [stateWords]uint64
	_            float64
	Spare        float64
	_            float64
	HasSpare     int32
	_            [3]int32
}

// State gives the generator's state in PyTorch's format.
func (g *Generator) State() []byte {
	g.lock.Lock()
	defer g.lock.Unlock()

	saved := savedState{Seed: g.seed, Left: int32(stateWords + 1 - g.next), Seeded: 1, Next: uint64(g.next)}
	if g.next == stateWords && g.words[0] == uint32(g.seed) {
		// PyTorch has no position in a stream that has just been seeded.
		saved.Next = 0
	}
	for i, word := range g.words {
		saved.Words[i] = uint64(word)
	}
	if g.hasSpare {
		saved.Spare, saved.HasSpare = g.spare, 1
	}
	data, _ := binary.Append(nil, binary.LittleEndian, &saved)
	return data
}

// SetState restores what State, or PyTorch, gave.
func (g *Generator) SetState(data []byte) error {
	var saved savedState
	if used, err := binary.Decode(data, binary.LittleEndian, &saved); err != nil || used != len(data) {
		return diag.Errorf(diag.Runtime, "Expected a CPUGeneratorImplState of size %d but found the input RNG state "+
			"size to be %d", binary.Size(&saved), len(data))
	}
	if saved.Seeded == 0 || saved.Left <= 0 || saved.Left > stateWords || saved.Next > stateWords {
		return diag.Errorf(diag.Runtime, "Invalid mt19937 state")
	}

	g.lock.Lock()
	defer g.lock.Unlock()
	g.seed, g.next = saved.Seed, stateWords+1-int(saved.Left)
	g.spare, g.hasSpare = saved.Spare, saved.HasSpare != 0
	for i, word := range saved.Words {
		g.words[i] = uint32(word)
	}
	return nil
}
