package codec

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
)

var (
	big    = binary.BigEndian
	little = binary.LittleEndian
)

// cursor reads fields in turn. Past the end it gives zeros, and remembers that.
type cursor struct {
	rest  []byte
	order binary.ByteOrder
	short bool
}

// take returns the next n bytes, or as many as there are.
func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		n, c.short = len(c.rest), true
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) field(n int) []byte {
	if taken := c.take(n); len(taken) == n {
		return taken
	}
	return make([]byte, n)
}

func (c *cursor) u8() int  { return int(c.field(1)[0]) }
func (c *cursor) u16() int { return int(c.order.Uint16(c.field(2))) }
func (c *cursor) u24() int { return c.u16() | c.u8()<<16 }
func (c *cursor) u32() int { return int(c.order.Uint32(c.field(4))) }

// put appends fields of fixed size.
func put(out []byte, order binary.ByteOrder, fields ...any) []byte {
	for _, field := range fields {
		out, _ = binary.Append(out, order, field) // fails only for a field of another kind
	}
	return out
}

// inflate reads up to size bytes. Its memory follows what the stream holds, and not what a header claims.
func inflate(r io.Reader, size int) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, min(size, 16<<20)+bytes.MinRead))
	_, err := io.CopyN(out, r, int64(size))
	return out.Bytes(), err
}

func divideUp(n, by int) int { return (n + by - 1) / by }

// packed returns the sample at an index, in a row whose samples have up to eight bits, the first being highest.
func packed(row []byte, index, depth int) uint8 {
	bit := index * depth
	return row[bit/8] >> (8 - depth - bit%8) & (0xff >> (8 - depth))
}

// fullScale is what a sample of this depth is multiplied by to fill a byte.
func fullScale(depth int) uint8 { return 255 / (0xff >> (8 - depth)) }

// packBits gives a bit for each sample, which is set if that is not zero.
func packBits(row []byte) []byte {
	out := make([]byte, divideUp(len(row), 8))
	for x, sample := range row {
		out[x/8] |= min(sample, 1) << (7 - x%8)
	}
	return out
}

// swapped returns a copy with the bytes of each sample in the other order.
func swapped(samples []byte, size int) []byte {
	out := slices.Clone(samples)
	for sample := range slices.Chunk(out, size) {
		slices.Reverse(sample)
	}
	return out
}

func readPalette(triples []byte) []imaging.Colour {
	palette := make([]imaging.Colour, min(len(triples)/3, 256))
	for i := range palette {
		palette[i] = imaging.Colour{triples[3*i], triples[3*i+1], triples[3*i+2], 255}
	}
	return palette
}

// writePalette gives red, green and blue for this many entries.
func writePalette(palette []imaging.Colour, count int) []byte {
	triples := make([]byte, 3*count)
	for i, c := range palette[:min(count, len(palette))] {
		copy(triples[3*i:], c[:3])
	}
	return triples
}

// isGreyRamp reports whether a palette says no more than its indices do.
func isGreyRamp(palette []imaging.Colour) bool {
	return slices.Equal(palette, imaging.GreyPalette()[:len(palette)])
}
