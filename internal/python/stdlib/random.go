package stdlib

import (
	"cmp"
	"crypto/rand"
	"crypto/sha512"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

var twisterType = object.NewType("_random.Random", object.ObjectType)

var randomModule = &object.ModuleDef{Name: "_random", Members: members{"Random": twisterType}}

// A draw is not pure: a guard on the state would fail at every call.
func init() {
	twisterType.Define(members{
		"__new__":     object.Constructor(newTwister),
		"seed":        object.Method(seedTwister),
		"random":      object.Method0(func(t *thread, m *twister) (value, error) { return m.in(t).uniform(), nil }),
		"getrandbits": object.Method1(randomBits),
		"getstate":    object.Method0(func(t *thread, m *twister) (value, error) { return m.in(t).state(), nil }),
		"_stand_in":   object.Method1(setStandIn),
		"setstate":    object.Method1(setTwisterState),
	})
}

const twisterWords = 624

// A twister is Matsumoto and Nishimura's MT19937.
type twister struct {
	words [twisterWords]uint32
	index int
	// standIns take its place in some threads. A data loader's workers use them to draw as separate processes would.
	standIns map[*thread]*twister
}

func (m *twister) in(t *thread) *twister { return cmp.Or(m.standIns[t], m) }

// setStandIn takes the calling thread's stand-in, or None to end that.
func setStandIn(t *thread, m *twister, v value) (value, error) {
	delete(m.standIns, t)
	if other, ok := object.As[*twister](v); ok {
		if m.standIns == nil {
			m.standIns = map[*thread]*twister{}
		}
		m.standIns[t] = other
	}
	return object.None, nil
}

func (*twister) Type() *object.Type { return twisterType }

func newTwister(t *thread, _ *object.Type, _ object.Args) (value, error) {
	m := &twister{}
	_, err := seedTwister(t, m, object.Args{})
	return object.Result(m, err)
}

// seedNumber turns a seed into the integer that CPython derives from it.
func seedNumber(t *thread, seed value) (*big.Int, error) {
	if n, ok := object.AsBig(seed); ok {
		return n, nil
	}
	if s, ok := object.As[*object.Str](seed); ok {
		seed = object.Bytes(s.String())
	} else if seed == object.None {
		seed = object.Bytes(rand.Text())
	}
	if data, ok := builtin.AsBytes(t, seed); ok {
		digest := sha512.Sum512([]byte(data))
		return new(big.Int).SetBytes(append([]byte(data), digest[:]...)), nil
	}
	if !object.HasType(seed, object.FloatType) {
		return nil, object.TypeError.Errorf(
			"The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
	}
	hash, err := object.Hash(t, seed)
	return new(big.Int).SetUint64(uint64(hash)), err
}

func seedTwister(t *thread, m *twister, args object.Args) (value, error) {
	seed := object.None
	if err := args.Unpack(t, "seed(n?, /)", &seed); err != nil {
		return nil, err
	}
	n, err := seedNumber(t, seed)
	if err != nil {
		return nil, err
	}
	var key []uint32
	for word := range slices.Chunk(n.FillBytes(make([]byte, max((n.BitLen()+31)/32, 1)*4)), 4) {
		key = append(key, binary.BigEndian.Uint32(word))
	}
	slices.Reverse(key)
	m.in(t).seed(key)
	return object.None, nil
}

// seed is the authors' initialisation by an array.
func (m *twister) seed(key []uint32) {
	w := &m.words
	spread := func(i int) uint32 { return w[i-1] ^ w[i-1]>>30 }
	w[0] = 19650218
	for i := 1; i < twisterWords; i++ {
		w[i] = 1812433253*spread(i) + uint32(i)
	}
	at := 1
	mix := func(factor, addend uint32) {
		w[at] = (w[at] ^ spread(at)*factor) + addend
		if at++; at == twisterWords {
			w[0], at = w[at-1], 1
		}
	}
	for i := range max(twisterWords, len(key)) {
		mix(1664525, key[i%len(key)]+uint32(i%len(key)))
	}
	for range twisterWords - 1 {
		mix(1566083941, -uint32(at))
	}
	w[0], m.index = 1<<31, twisterWords
}

func (m *twister) next() uint32 {
	if m.index >= twisterWords {
		for i := range m.words {
			y := m.words[i]&(1<<31) | m.words[(i+1)%twisterWords]&(1<<31-1)
			m.words[i] = m.words[(i+397)%twisterWords] ^ y>>1 ^ y&1*0x9908b0df
		}
		m.index = 0
	}
	y := m.words[m.index]
	m.index++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (m *twister) uniform() object.Float {
	high, low := m.next()>>5, m.next()>>6
	return (object.Float(high)*(1<<26) + object.Float(low)) / (1 << 53)
}

func randomBits(t *thread, m *twister, v value) (value, error) {
	count, err := object.Index(t, v)
	switch m = m.in(t); {
	case err != nil:
		return nil, err
	case count < 0:
		return nil, object.ValueError.Errorf("number of bits must be non-negative")
	case count > builtin.MaxBytes:
		return nil, object.OverflowError.Errorf("too many digits in integer")
	case 0 < count && count <= 32:
		return object.Int(m.next() >> (32 - count)), nil
	}
	var data []byte
	for ; count > 0; count -= 32 {
		data = binary.LittleEndian.AppendUint32(data, m.next()>>max(32-count, 0))
	}
	slices.Reverse(data)
	return object.NewBigInt(new(big.Int).SetBytes(data)), nil
}

func (m *twister) state() value {
	words := append(m.words[:], uint32(m.index))
	return object.TupleOf(words, func(word uint32) object.Int { return object.Int(word) })
}

func setTwisterState(t *thread, m *twister, v value) (value, error) {
	items, err := object.Collect(t, v)
	if err != nil {
		return nil, err
	} else if len(items) != twisterWords+1 {
		return nil, object.ValueError.Errorf("state vector is the wrong size")
	}
	var words [twisterWords + 1]uint32
	for i, item := range items {
		word, err := object.Index(t, item)
		if err != nil {
			return nil, err
		}
		words[i] = uint32(word)
	}
	m = m.in(t)
	m.words, m.index = [twisterWords]uint32(words[:]), int(words[twisterWords])
	return object.None, nil
}
