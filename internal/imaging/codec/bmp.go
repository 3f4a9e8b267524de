package codec

import (
	"math/bits"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
)

// The ways that a BMP file stores pixels.
const (
	bmpPlain = iota
	bmpRuns8
	bmpRuns4
	bmpFields
)

const (
	bmpFileHeader = 14
	bmpCoreHeader = 12
	bmpInfoHeader = 40
)

type bmpReader struct {
	*File
	depth, storage int
	topDown        bool
	masks          []uint32
	body           []byte
}

func openBMP(data []byte) (*File, error) {
	c := &cursor{rest: data, order: little}
	c.take(10)
	offset, headerSize := c.u32(), c.u32()
	b := &bmpReader{File: &File{Info: map[string]any{}}}
	b.decode = b.pixels
	colours, entrySize := 0, 4
	switch headerSize {
	case bmpCoreHeader:
		b.Width, b.Height, _, b.depth, entrySize = c.u16(), c.u16(), c.u16(), c.u16(), 3
	case bmpInfoHeader, 52, 56, 64, 108, 124:
		colours = b.readInfo(c, headerSize)
	default:
		return nil, ErrUnknown
	}
	if !slices.Contains([]int{1, 4, 8, 16, 24, 32}, b.depth) || b.storage > bmpFields {
		return nil, unsupported("BMP with %d bits and compression %d", b.depth, b.storage)
	}
	if b.depth <= 8 {
		if colours == 0 {
			colours = 1 << b.depth
		}
		b.readColours(c.take(colours*entrySize), entrySize)
	} else {
		b.chooseMasks()
	}
	if c.short {
		return nil, ErrTruncated
	}
	b.body = c.rest // some files give an offset that leaves out their palette
	if offset > bmpFileHeader+headerSize {
		b.body = data[min(offset, len(data)):]
	}
	return b.File, nil
}

func (b *bmpReader) readInfo(c *cursor, headerSize int) (colours int) {
	b.Width, b.Height, _, b.depth, b.storage = c.u32(), int(int32(c.u32())), c.u16(), c.u16(), c.u32()
	b.topDown, b.Height = b.Height < 0, max(b.Height, -b.Height)
	c.take(12)
	colours, _ = c.u32(), c.u32()
	extra := headerSize - bmpInfoHeader
	if b.storage == bmpFields {
		extra = max(extra, 12)
	}
	fields := &cursor{rest: c.take(extra), order: little}
	for range 4 {
		b.masks = append(b.masks, uint32(fields.u32()))
	}
	return colours
}

func (b *bmpReader) readColours(table []byte, entrySize int) {
	var palette []imaging.Colour
	for ; len(table) >= entrySize && len(palette) < 256; table = table[entrySize:] {
		palette = append(palette, imaging.Colour{table[2], table[1], table[0], 255})
	}
	switch {
	case slices.Equal(palette, []imaging.Colour{{0, 0, 0, 255}, {255, 255, 255, 255}}):
		b.Mode = imaging.Bilevel
	case len(palette) != 2 && isGreyRamp(palette):
		b.Mode = imaging.Grey
	default:
		b.Mode, b.Palette = imaging.Indexed, palette
	}
}

func (b *bmpReader) chooseMasks() {
	switch {
	case b.storage == bmpFields && slices.Max(b.masks) == 0:
		b.masks = []uint32{0xff0000, 0xff00, 0xff, 0xff000000}
	case b.storage == bmpFields:
	case b.depth == 16:
		b.masks = []uint32{0x7c00, 0x3e0, 0x1f, 0}
	default:
		b.masks = []uint32{0xff0000, 0xff00, 0xff, 0}
	}
	b.Mode = imaging.RGBA
	if b.masks[3] == 0 || b.depth < 32 {
		b.Mode, b.masks = imaging.RGB, b.masks[:3]
	}
}

func (b *bmpReader) pixels(Options) (*imaging.Image, error) {
	rows, depth, stride := b.body, b.depth, 4*divideUp(b.Width*b.depth, 32)
	if b.depth <= 8 && (b.storage == bmpRuns8 || b.storage == bmpRuns4) {
		rows, depth, stride = b.expandRuns(), 8, b.Width
	}
	if len(rows) < stride*(b.Height-1)+divideUp(b.Width*depth, 8) {
		return nil, ErrTruncated
	}
	m, err := b.blank()
	if err != nil {
		return nil, err
	}
	for i := range b.Height {
		y := b.Height - 1 - i
		if b.topDown {
			y = i
		}
		b.unpack(m.Row(y), rows[i*stride:], depth)
	}
	return m, nil
}

func (b *bmpReader) unpack(out, row []byte, depth int) {
	for x := range b.Width {
		if depth <= 8 {
			if out[x] = packed(row, x, depth); b.Mode == imaging.Bilevel {
				out[x] *= 255
			}
			continue
		}
		var pixel [4]byte
		copy(pixel[:depth/8], row[x*depth/8:])
		for band, mask := range b.masks {
			shift := bits.TrailingZeros32(mask)
			out[x*len(b.masks)+band] = uint8(uint64(little.Uint32(pixel[:])&mask>>shift) * 255 / uint64(max(mask>>shift, 1)))
		}
	}
}

// expandRuns gives a byte for each pixel, as far as the file goes.
func (b *bmpReader) expandRuns() (out []byte) {
	depth, size := 8/b.storage, b.Width*b.Height
	skip := func(count int) { out = append(out, make([]byte, min(count, size-len(out)))...) }
	lineStart := 0
	for c := (&cursor{rest: b.body}); len(out) < size && len(c.rest) >= 2; {
		switch count, value := c.u8(), c.u8(); {
		case count > 0:
			for i := range min(count, lineStart+b.Width-len(out)) {
				out = append(out, packed([]byte{byte(value)}, i%b.storage, depth))
			}
		case value == 0:
			skip((b.Width - len(out)%b.Width) % b.Width)
			lineStart = len(out)
		case value == 1:
			return out
		case value == 2:
			skip(c.u8() + c.u8()*b.Width)
			lineStart = len(out) - len(out)%b.Width
		default:
			literal := c.field(2 * divideUp(value*depth, 16))
			for i := range value {
				out = append(out, packed(literal, i, depth))
			}
		}
	}
	return out
}

func encodeBMP(m *imaging.Image, _ Settings) ([]byte, error) {
	depth, palette := 8*m.Mode.Bands(), m.Palette
	switch m.Mode {
	case imaging.Bilevel:
		depth, palette = 1, []imaging.Colour{{}, {255, 255, 255}}
	case imaging.Grey:
		palette = imaging.GreyPalette()
	case imaging.Indexed, imaging.RGB, imaging.RGBA:
	default:
		return nil, unwritable(m.Mode, "BMP")
	}
	const pixelsPerMetre = 3780
	stride, offset := 4*divideUp(m.Width*depth, 32), bmpFileHeader+bmpInfoHeader+4*len(palette)
	size, colours := uint32(stride*m.Height), uint32(len(palette))
	out := put([]byte("BM"), little,
		[]uint32{uint32(offset) + size, 0, uint32(offset), bmpInfoHeader, uint32(m.Width), uint32(m.Height)},
		[]uint16{1, uint16(depth)},
		[]uint32{bmpPlain, size, pixelsPerMetre, pixelsPerMetre, colours, colours})
	for _, c := range palette {
		out = append(out, c[2], c[1], c[0], 0)
	}
	for y := m.Height - 1; y >= 0; y-- {
		row := slices.Clone(m.Row(y))
		if depth == 1 {
			row = packBits(row)
		}
		for i := 0; depth > 8 && i < len(row); i += depth / 8 {
			row[i], row[i+2] = row[i+2], row[i]
		}
		out = append(append(out, row...), make([]byte, stride-len(row))...)
	}
	return out, nil
}
