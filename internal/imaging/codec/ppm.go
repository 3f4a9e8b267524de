package codec

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/magneto/magneto/internal/imaging"
)

// ppmReader reads Netpbm's bitmaps, greymaps and pixmaps, in text or binary.
type ppmReader struct {
	*File
	text    bool
	highest int
	body    []byte
}

const whiteSpace = " \t\n\v\f\r"

func openPPM(data []byte) (*File, error) {
	if len(data) < 3 || !strings.Contains(whiteSpace, string(data[2:3])) {
		return nil, ErrUnknown
	}
	kind, c := data[1]-'1', &cursor{rest: data[2:]}
	p := &ppmReader{File: &File{Info: map[string]any{}}, text: kind < 3, highest: 1}
	p.Mode, p.decode = []imaging.Mode{imaging.Bilevel, imaging.Grey, imaging.RGB}[kind%3], p.pixels
	p.Width, p.Height = ppmNumber(c, 10), ppmNumber(c, 10)
	if p.Mode != imaging.Bilevel {
		p.highest = ppmNumber(c, 10)
	}
	if c.take(1); c.short || p.highest < 1 || p.highest > math.MaxUint16 {
		return nil, damaged("PPM", "bad header")
	}
	if p.Mode == imaging.Grey && p.highest > 255 {
		p.Mode = imaging.Int32
	}
	p.body = c.rest
	return p.File, nil
}

// ppmNumber reads up to some digits, after white space and comments.
func ppmNumber(c *cursor, digits int) (number int) {
	for c.rest = bytes.TrimLeft(c.rest, whiteSpace); bytes.HasPrefix(c.rest, []byte("#")); {
		c.take(bytes.IndexAny(c.rest, "\r\n"))
		c.rest = bytes.TrimLeft(c.rest, whiteSpace)
	}
	count := 0
	for ; count < digits && len(c.rest) > 0 && c.rest[0]-'0' <= 9; count++ {
		number = 10*number + c.u8() - '0'
	}
	c.short = c.short || count == 0
	return number
}

func (p *ppmReader) pixels(Options) (*imaging.Image, error) {
	count := p.Width * p.Height * p.Mode.Bands()
	if 8*len(p.body) < count {
		return nil, ErrTruncated
	}
	m, err := p.blank()
	if err != nil {
		return nil, err
	}
	c, white := &cursor{rest: p.body, order: big}, 255.0
	if p.Mode == imaging.Int32 {
		white = math.MaxUint16
	}
	var row []byte
	for i := 0; i < count && !c.short; i++ {
		var sample int
		switch {
		case p.Mode == imaging.Bilevel && p.text:
			sample = 1 - ppmNumber(c, 1)
		case p.Mode == imaging.Bilevel:
			if i%p.Width == 0 {
				row = c.field(divideUp(p.Width, 8))
			}
			sample = 1 - int(packed(row, i%p.Width, 1))
		case p.text:
			sample = ppmNumber(c, 10)
		case p.highest > 255:
			sample = c.u16()
		default:
			sample = c.u8()
		}
		m.SetSample(i, min(math.RoundToEven(float64(sample)/float64(p.highest)*white), white))
	}
	if c.short {
		return nil, ErrTruncated
	}
	return m, nil
}

func encodePPM(m *imaging.Image, _ Settings) ([]byte, error) {
	header := func(kind int, highest string) []byte {
		return fmt.Appendf(nil, "P%d\n%d %d\n%s", kind, m.Width, m.Height, highest)
	}
	switch m.Mode {
	case imaging.Bilevel:
		out, inverted := header(4, ""), m.Scale(-255, 255)
		for y := range m.Height {
			out = append(out, packBits(inverted.Row(y))...)
		}
		return out, nil
	case imaging.Grey:
		return append(header(5, "255\n"), m.Pix...), nil
	case imaging.Uint16, imaging.Int32:
		grey, err := m.Convert(imaging.Uint16, false)
		return append(header(5, "65535\n"), swapped(grey.Pix, 2)...), err
	case imaging.RGB, imaging.RGBA:
		colour, err := m.Convert(imaging.RGB, false)
		return append(header(6, "255\n"), colour.Pix...), err
	}
	return nil, unwritable(m.Mode, "PPM")
}
