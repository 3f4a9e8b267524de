package object

import (
	"math"
	"math/big"
	"math/bits"
)

// Numbers hash to their value modulo this prime, so that equal numbers of different types agree.
const (
	hashBits    = 61
	hashModulus = 1<<hashBits - 1
)

// Hash is hash(v). It is never -1.
func Hash(t *Thread, v Value) (int64, error) {
	if hash, ok := plainHash(v); ok {
		return hash, nil
	}
	if tuple, ok := v.(*Tuple); ok {
		return hashItems(t, tuple.Items)
	}
	method := v.Type().Slot(t, SlotHash)
	if IsNone(method) {
		return 0, TypeError.Errorf("unhashable type: '%s'", TypeName(v))
	}
	result, err := callSlot0(t, method, v)
	if err != nil {
		return 0, err
	}
	switch n, _ := exactInt(result); n := n.(type) {
	case Int:
		return validHash(int64(n)), nil
	case *BigInt:
		if n != nil {
			return hashBig(n.n), nil
		}
	}
	return 0, TypeError.Errorf("__hash__ method should return an integer")
}

func plainHash(v Value) (int64, bool) {
	switch v := v.(type) {
	case *Str:
		return v.Hash(), true
	case Int:
		if uint64(v) < hashModulus {
			return int64(v), true
		}
		return validHash(int64(v) % hashModulus), true
	case Bool:
		n, _ := AsInt(v)
		return n, true
	case Float:
		return hashFloat(float64(v)), true
	case *BigInt:
		return hashBig(v.n), true
	case Complex:
		return validHash(hashFloat(real(v)) + 1000003*hashFloat(imag(v))), true
	case Bytes:
		return hashText(string(v)), true
	}
	return 0, false
}

func validHash(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

func hashBig(n *big.Int) int64 {
	return validHash(new(big.Int).Rem(n, big.NewInt(hashModulus)).Int64())
}

func hashFloat(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case math.IsInf(f, 0):
		return int64(math.Copysign(314159, f))
	}
	// Multiplying by a power of two modulo 2**61 - 1 rotates 61 bits.
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa := uint64(fraction * (1 << 53))
	shift := ((exponent-53)%hashBits + hashBits) % hashBits
	hash := int64(mantissa<<shift&hashModulus | mantissa>>(hashBits-shift))
	if f < 0 {
		hash = -hash
	}
	return validHash(hash)
}

// hashText is FNV-1a. It has no seed, so sets of strings keep their order from run to run.
func hashText(text string) int64 {
	hash := uint64(14695981039346656037)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return validHash(int64(hash ^ hash>>32))
}

// HashItems is the hash of a tuple with these items: one lane of xxHash.
func HashItems(t *Thread, items ...Value) (Value, error) {
	hash, err := hashItems(t, items)
	return Result(Int(hash), err)
}

func hashItems(t *Thread, items []Value) (int64, error) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	state := uint64(prime5)
	for _, item := range items {
		hash, plain := plainHash(item)
		if !plain {
			err := t.Enter()
			if err == nil {
				hash, err = Hash(t, item)
				t.Leave()
			}
			if err != nil {
				return 0, err
			}
		}
		state = bits.RotateLeft64(state+uint64(hash)*prime2, 31) * prime1
	}
	return validHash(int64(state + (uint64(len(items)) ^ prime5 ^ 3527539))), nil
}

func hashFrozenSet(_ *Thread, s *Set) (Value, error) {
	state := uint64(s.length)
	for _, m := range s.table {
		if m.key != nil {
			high, low := bits.Mul64(uint64(m.hash)^0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
			state += high ^ low
		}
	}
	return Int(validHash(int64(state))), nil
}

func hashRange(t *Thread, r *Range) (Value, error) {
	switch length := r.Len(); length {
	case 0:
		return HashItems(t, Int(0), None, None)
	case 1:
		return HashItems(t, Int(1), Int(r.Start), None)
	default:
		return HashItems(t, Int(length), Int(r.Start), Int(r.Step))
	}
}

func init() {
	byValue := Func1(func(_ *Thread, v Value) (Value, error) {
		hash, _ := plainHash(Unwrap(v))
		return Int(hash), nil
	})
	for typ, method := range map[*Type]Value{
		ObjectType: Func1(func(_ *Thread, v Value) (Value, error) { return Int(address(v) >> 4), nil }),
		IntType:    byValue, FloatType: byValue, ComplexType: byValue, StrType: byValue, BytesType: byValue,
		ListType: None, DictType: None, SetType: None,
		TupleType:     Method0(func(t *Thread, v *Tuple) (Value, error) { return HashItems(t, v.Items...) }),
		SliceType:     Method0(func(t *Thread, s *Slice) (Value, error) { return HashItems(t, s.Start, s.Stop, s.Step) }),
		RangeType:     Method0(hashRange),
		FrozenSetType: Method0(hashFrozenSet),
	} {
		typ.Define(Pure(Members{"__hash__": method}))
	}
}
