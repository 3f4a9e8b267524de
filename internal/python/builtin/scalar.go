package builtin

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/number"
	"github.com/magneto/magneto/internal/python/object"
)

// A Scalar is a number's layout in memory, named by a format character of struct and memoryview.
type Scalar struct {
	Code      byte
	Size      int
	BigEndian bool
}

// LookupScalar returns the layout that a format character has on a 64-bit machine.
func LookupScalar(code byte) (Scalar, bool) {
	for exponent, codes := range [...]string{"bB?", "hHe", "iIf", "lLqQnNPd"} {
		if strings.IndexByte(codes, code) >= 0 {
			return Scalar{Code: code, Size: 1 << exponent}, true
		}
	}
	return Scalar{}, false
}

func (s Scalar) signed() bool { return 'a' <= s.Code && s.Code <= 'z' }

// Load reads the number at the start of data.
func (s Scalar) Load(data []byte) object.Value {
	var word [8]byte
	copy(word[:s.Size], data)
	if s.BigEndian {
		slices.Reverse(word[:s.Size])
	}
	bits, spare := binary.LittleEndian.Uint64(word[:]), 64-8*s.Size
	switch {
	case s.Code == '?':
		return object.Bool(bits != 0)
	case s.Code == 'e':
		return object.Float(number.FromHalf(uint16(bits)))
	case s.Code == 'f':
		return object.Float(math.Float32frombits(uint32(bits)))
	case s.Code == 'd':
		return object.Float(math.Float64frombits(bits))
	case s.signed() || bits <= math.MaxInt64 && spare == 0:
		return object.Int(int64(bits<<spare) >> spare)
	}
	return object.NewBigInt(new(big.Int).SetUint64(bits))
}

// Encode returns the bytes of a number. A value of the wrong type is a TypeError, and one out of range a ValueError.
func (s Scalar) Encode(t *object.Thread, v object.Value) ([]byte, error) {
	bits, err := s.bits(t, v)
	data := binary.LittleEndian.AppendUint64(nil, bits)[:s.Size]
	if s.BigEndian {
		slices.Reverse(data)
	}
	return data, err
}

func (s Scalar) bits(t *thread, v value) (uint64, error) {
	switch s.Code {
	case '?':
		if truth, err := object.Truth(t, v); !truth {
			return 0, err
		}
		return 1, nil
	case 'e', 'f', 'd':
		return s.floatBits(t, v)
	}
	if !object.HasIndex(t, v) {
		return 0, object.TypeError.Errorf("required argument is not an integer")
	}
	n, err := IndexBig(t, v)
	if err != nil {
		return 0, err
	}
	least, most := int64(0), uint64(math.MaxUint64)>>(64-8*s.Size)
	if s.signed() {
		most >>= 1
		least = -int64(most) - 1
	}
	switch {
	case n.Sign() < 0 && n.IsInt64() && n.Int64() >= least:
		return uint64(n.Int64()), nil
	case n.IsUint64() && n.Uint64() <= most:
		return n.Uint64(), nil
	}
	return 0, object.ValueError.Errorf("'%c' format requires %d <= number <= %d", s.Code, least, most)
}

func (s Scalar) floatBits(t *thread, v value) (uint64, error) {
	if !convertsToFloat(t, v) {
		return 0, object.TypeError.Errorf("required argument is not a float")
	}
	f, err := object.AsFloat(t, v)
	bits, stored := math.Float64bits(f), f
	switch s.Code {
	case 'e':
		bits = uint64(number.ToHalf(f))
		stored = number.FromHalf(uint16(bits))
	case 'f':
		bits, stored = uint64(math.Float32bits(float32(f))), float64(float32(f))
	}
	if number.IsFinite(f) && !number.IsFinite(stored) {
		return 0, object.OverflowError.Errorf("float too large to pack with %c format", s.Code)
	}
	return bits, err
}
