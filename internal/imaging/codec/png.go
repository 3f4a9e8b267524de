package codec

import (
	"bytes"
	"compress/zlib"
	"hash/crc32"
	"io"
	"slices"

	"golang.org/x/text/encoding/charmap"

	"github.com/magneto/magneto/internal/imaging"
)

const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	// maxNotes bounds what a file's text and colour profile inflate to.
	maxNotes       = 16 << 20
	metresPerInch  = 0.0254
	pngIndexedKind = 3
)

// pngKinds are the modes of PNG's colour types, at eight bits.
var pngKinds = [7]imaging.Mode{imaging.Grey, 2: imaging.RGB, imaging.Indexed, imaging.GreyAlpha, 6: imaging.RGBA}

type pngReader struct {
	*File
	depth, bands int
	interlaced   bool
	parts        [][]byte // of the compressed pixels
	notesLeft    int
}

func openPNG(data []byte) (*File, error) {
	p := &pngReader{File: &File{Info: map[string]any{}}, notesLeft: maxNotes}
	p.decode = p.pixels
	for c := (cursor{rest: data[len(pngMagic):], order: big}); len(c.rest) >= 8; {
		chunk := c.take(4 + c.u32())
		if len(chunk) < 4 {
			break
		}
		name, body, sum := string(chunk[:4]), chunk[4:], uint32(c.u32())
		switch {
		case name == "IDAT":
			p.parts = append(p.parts, body)
		case name == "IEND" || c.short:
			c.rest = nil
		case p.parts == nil && sum != crc32.ChecksumIEEE(chunk):
			return nil, damaged("PNG", "bad checksum in "+name)
		default:
			if err := p.readChunk(name, &cursor{rest: body, order: big}); err != nil {
				return nil, err
			}
		}
	}
	if p.Mode == "" || p.parts == nil {
		return nil, ErrTruncated
	}
	return p.File, nil
}

func (p *pngReader) readChunk(name string, c *cursor) error {
	switch name {
	case "IHDR":
		return p.readHeader(c)
	case "PLTE":
		if p.Mode == imaging.Indexed {
			p.Palette = readPalette(c.rest)
		}
	case "tRNS":
		p.readTransparency(c)
	case "gAMA":
		p.Info["gamma"] = float64(c.u32()) / 100000
	case "pHYs":
		if x, y := c.u32(), c.u32(); c.u8() == 1 {
			p.Info["dpi"] = []float64{float64(x) * metresPerInch, float64(y) * metresPerInch}
		}
	case "eXIf":
		p.note("exif", append([]byte(exifPrefix), c.rest...))
	case "acTL":
		p.Frames = c.u32()
	case "tEXt", "zTXt", "iTXt", "iCCP":
		return p.readNote(name, c.rest)
	}
	return nil
}

func (p *pngReader) readHeader(c *cursor) error {
	p.Width, p.Height, p.depth = c.u32(), c.u32(), c.u8()
	kind := c.u8()
	p.interlaced = c.field(3)[2] != 0
	if c.short || kind >= len(pngKinds) || pngKinds[kind] == "" {
		return damaged("PNG", "bad header")
	}
	p.Mode, p.bands = pngKinds[kind], pngKinds[kind].Bands()
	switch {
	case p.Mode == imaging.Grey && p.depth == 1:
		p.Mode = imaging.Bilevel
	case p.Mode == imaging.Grey && p.depth == 16:
		p.Mode = imaging.Uint16
	case p.Mode == imaging.GreyAlpha && p.depth == 16:
		p.Mode = imaging.RGBA
	case p.depth == 8, p.depth == 16 && kind != pngIndexedKind:
	case p.bands > 1 || (p.depth != 1 && p.depth != 2 && p.depth != 4):
		return damaged("PNG", "bad bit depth")
	}
	return nil
}

func (p *pngReader) readTransparency(c *cursor) {
	switch p.Mode {
	case imaging.Indexed:
		p.Info["transparency"] = c.rest
		if index := bytes.IndexByte(c.rest, 0); index >= 0 && bytes.Count(c.rest, []byte{255}) == len(c.rest)-1 {
			p.Info["transparency"] = index
		}
	case imaging.Bilevel:
		p.Info["transparency"] = 255 * min(c.u16(), 1)
	case imaging.Grey, imaging.Uint16:
		p.Info["transparency"] = c.u16()
	case imaging.RGB:
		p.Info["transparency"] = []int{c.u16(), c.u16(), c.u16()}
	}
}

func (p *pngReader) readNote(name string, body []byte) error {
	key, value, _ := bytes.Cut(body, []byte{0})
	compressed := name != "tEXt"
	if name == "iTXt" {
		fields := bytes.SplitN(value[min(2, len(value)):], []byte{0}, 3) // language, translated key, text
		compressed, value = bytes.HasPrefix(value, []byte{1}), fields[len(fields)-1]
	} else if compressed {
		value = value[min(1, len(value)):]
	}
	if compressed {
		value, _ = unzip(bytes.NewReader(value), p.notesLeft+1) // a damaged note does not spoil the picture
		if p.notesLeft -= len(value); p.notesLeft < 0 {
			return damaged("PNG", "its text is larger than 16 MiB")
		}
		value = slices.Clone(value)
	}
	switch {
	case name == "iCCP":
		p.note("icc_profile", value)
	case p.Info[latin1(key)] != nil || string(key) == "transparency" || string(key) == "exif":
	case name == "iTXt":
		p.Info[latin1(key)] = string(bytes.ToValidUTF8(value, nil))
	default:
		p.Info[latin1(key)] = latin1(value)
	}
	return nil
}

func latin1(text []byte) string {
	decoded, _ := charmap.ISO8859_1.NewDecoder().Bytes(text) // every byte is a character
	return string(decoded)
}

func unzip(compressed io.Reader, size int) ([]byte, error) {
	r, err := zlib.NewReader(compressed)
	if err != nil {
		return nil, err
	}
	return inflate(r, size)
}

// pass is the pixels that one pass of an interlaced file holds.
type pass struct{ left, top, across, down int }

func (p *pngReader) passes() []pass {
	if !p.interlaced {
		return []pass{{0, 0, 1, 1}}
	}
	adam7 := []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	return slices.DeleteFunc(adam7, func(s pass) bool { return s.left >= p.Width || s.top >= p.Height })
}

func (p *pngReader) rowSize(s pass) int {
	return divideUp(divideUp(p.Width-s.left, s.across)*p.bands*p.depth, 8)
}

func (p *pngReader) pixels(options Options) (*imaging.Image, error) {
	size := 0
	for _, s := range p.passes() {
		size += (1 + p.rowSize(s)) * divideUp(p.Height-s.top, s.down)
	}
	rows, err := unzip(bytes.NewReader(bytes.Join(p.parts, nil)), size)
	if err != nil && !options.Partial {
		return nil, err
	}
	m, err := p.blank()
	if err != nil {
		return nil, err
	}
	for _, s := range p.passes() {
		above := make([]byte, p.rowSize(s))
		for y := s.top; y < p.Height && len(rows) > len(above); y += s.down {
			row := rows[1:][:len(above)]
			if rows[0] > paethFilter {
				return nil, damaged("PNG", "unknown filter")
			}
			unfilter(rows[0], row, above, divideUp(p.bands*p.depth, 8))
			p.place(m, row, y, s)
			above, rows = row, rows[1+len(row):]
		}
	}
	return m, nil
}

// place stores a row. Samples of sixteen bits lose their low byte, except in a grey image.
func (p *pngReader) place(m *imaging.Image, row []byte, y int, s pass) {
	if p.depth == 8 && s.across == 1 {
		copy(m.Row(y), row)
		return
	}
	for i, x := 0, s.left; x < p.Width; i, x = i+1, x+s.across {
		switch pixel := m.Pixel(x, y); {
		case p.Mode == imaging.Indexed:
			pixel[0] = packed(row, i, p.depth)
		case p.depth < 8:
			pixel[0] = packed(row, i, p.depth) * fullScale(p.depth)
		case p.Mode == imaging.Uint16:
			pixel[0], pixel[1] = row[2*i+1], row[2*i]
		case p.bands != len(pixel):
			copy(pixel, []byte{row[4*i], row[4*i], row[4*i], row[4*i+2]})
		default:
			for band := range pixel {
				pixel[band] = row[(i*p.bands+band)*p.depth/8]
			}
		}
	}
}

// The ways to predict a byte from its neighbours.
const (
	leftFilter = iota + 1
	upFilter
	meanFilter
	paethFilter
)

func predict(filter, left, up, corner uint8) uint8 {
	switch filter {
	case leftFilter:
		return left
	case upFilter:
		return up
	case meanFilter:
		return uint8((int(left) + int(up)) / 2)
	}
	toLeft, toUp := int(up)-int(corner), int(left)-int(corner)
	toCorner := max(toLeft+toUp, -toLeft-toUp)
	toLeft, toUp = max(toLeft, -toLeft), max(toUp, -toUp)
	if toLeft <= min(toUp, toCorner) {
		return left
	}
	if toUp <= toCorner {
		return up
	}
	return corner
}

func unfilter(filter uint8, row, above []byte, step int) {
	if filter == 0 {
		return
	}
	for i := range step {
		row[i] += predict(filter, 0, above[i], 0)
	}
	for i := step; i < len(row); i++ {
		row[i] += predict(filter, row[i-step], above[i], above[i-step])
	}
}
