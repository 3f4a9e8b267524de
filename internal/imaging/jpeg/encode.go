package jpeg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
)

// Settings say how to encode.
type Settings struct {
	Quality       int // from 1 to 100
	Across, Down  int // pixels to a sample of colour, 1 or 2
	Exif, Profile []byte
	DPI           [2]float64
}

const (
	maxSide    = 65500
	maxSegment = 65533
)

type word struct {
	bits   uint32
	length int
}

// channel is a component that is being written.
type channel struct {
	id, table     uint8
	across, down  int
	samples       []byte
	columns, rows int // of blocks that hold pixels
	predicted     int16
}

type encoder struct {
	out    []byte
	buffer uint64
	count  int
	quant  [2][64]int32
	words  [2][2][256]word // by table, then class
}

// Encode returns a baseline file with the standard Huffman codes.
func Encode(m *imaging.Image, settings Settings) ([]byte, error) {
	switch {
	case m.Mode != imaging.Grey && m.Mode != imaging.RGB && m.Mode != imaging.YCbCr && m.Mode != imaging.CMYK:
		return nil, fmt.Errorf("cannot write mode %s as JPEG", m.Mode)
	case min(m.Width, m.Height) < 1 || max(m.Width, m.Height) > maxSide:
		return nil, fmt.Errorf("a JPEG image's sides must be from 1 to %d pixels", maxSide)
	case len(settings.Exif) > maxSegment:
		return nil, errors.New("EXIF data is too long")
	}
	across, down := 1, 1
	if m.Mode.Bands() > 1 {
		across, down = min(max(settings.Across, 1), 2), min(max(settings.Down, 1), 2)
	}
	channels := newChannels(m, across, down)

	e := &encoder{out: []byte{0xff, startOfImage}}
	e.writeNotes(m.Mode, settings)
	e.writeHeaders(m, channels, settings.Quality)
	for y := range divideUp(m.Height, 8*down) {
		for x := range divideUp(m.Width, 8*across) {
			for i := range channels {
				e.writeUnit(&channels[i], x, y)
			}
		}
	}
	e.put(word{0x7f, 7})
	return append(e.out, 0xff, endOfImage), nil
}

func newChannels(m *imaging.Image, across, down int) []channel {
	channels := make([]channel, m.Mode.Bands())
	for band := range channels {
		c := &channels[band]
		*c = channel{id: uint8(band + 1), across: across, down: down}
		if band > 0 {
			c.table, c.across, c.down = 1, 1, 1
		}
		if m.Mode == imaging.CMYK {
			c.id, c.table = "CMYK"[band], 0
		}
		c.downsample(m, band, across/c.across, down/c.down)
	}
	return channels
}

// fromRGB is three weights and an offset for each of Y, Cb and Cr, with sixteen bits of fraction.
var fromRGB = [3][4]int{
	{19595, 38470, 7471, 1 << 15},
	{-11059, -21709, 32768, 257<<15 - 1},
	{32768, -27439, -5329, 257<<15 - 1},
}

// stored gives a pixel's sample in one of the file's components.
func stored(mode imaging.Mode, pixel []byte, band int) int {
	switch mode {
	case imaging.CMYK:
		return int(^pixel[band])
	case imaging.RGB:
		k := &fromRGB[band]
		return (k[0]*int(pixel[0]) + k[1]*int(pixel[1]) + k[2]*int(pixel[2]) + k[3]) >> 16
	}
	return int(pixel[band])
}

// downsample averages groups of pixels, rounding down and up in turn. The edges repeat to fill whole blocks.
func (c *channel) downsample(m *imaging.Image, band, across, down int) {
	c.columns, c.rows = divideUp(m.Width, 8*across), divideUp(m.Height, 8*down)
	c.samples = make([]byte, 0, 64*c.columns*c.rows)
	group, lastRow := across*down, divideUp(m.Height, down)-1
	for y := range 8 * c.rows {
		for x := range 8 * c.columns {
			sum := (group - 1 + 2*(x&1)) / 2 * min(group-1, 1)
			for k := range group {
				pixel := m.Pixel(min(x*across+k%across, m.Width-1), min(min(y, lastRow)*down+k/across, m.Height-1))
				sum += stored(m.Mode, pixel, band)
			}
			c.samples = append(c.samples, uint8(sum/group))
		}
	}
}

func (e *encoder) segment(marker byte, parts ...[]byte) {
	contents := slices.Concat(parts...)
	e.out = binary.BigEndian.AppendUint16(append(e.out, 0xff, marker), uint16(len(contents)+2))
	e.out = append(e.out, contents...)
}

func pair(first, second int) []byte {
	return []byte{byte(first >> 8), byte(first), byte(second >> 8), byte(second)}
}

func (e *encoder) writeNotes(mode imaging.Mode, settings Settings) {
	switch x, y := int(math.Round(settings.DPI[0])), int(math.Round(settings.DPI[1])); {
	case mode == imaging.CMYK:
		e.segment(adobeSegment, []byte("Adobe\x00\x64\x00\x00\x00\x00\x00"))
	case x > 0 && y > 0:
		e.segment(jfifSegment, []byte("JFIF\x00\x01\x01\x01"), pair(x, y), []byte{0, 0})
	default:
		e.segment(jfifSegment, []byte("JFIF\x00\x01\x01\x00"), pair(1, 1), []byte{0, 0})
	}
	if len(settings.Exif) > 0 {
		e.segment(exifSegment, settings.Exif)
	}
	parts := slices.Collect(slices.Chunk(settings.Profile, maxSegment-14))
	for i, part := range parts {
		e.segment(iccSegment, []byte("ICC_PROFILE\x00"), []byte{byte(i + 1), byte(len(parts))}, part)
	}
}

func (e *encoder) writeHeaders(m *imaging.Image, channels []channel, quality int) {
	quality = min(max(quality, 1), 100)
	percent := 200 - 2*quality
	if quality < 50 {
		percent = 5000 / quality
	}
	tables := int(channels[len(channels)-1].table) + 1
	for table := range tables {
		steps := []byte{byte(table)}
		for _, place := range zigzag[:64] {
			step := min(max((int(standardQuant[table][place])*percent+50)/100, 1), 255)
			e.quant[table][place], steps = int32(step), append(steps, byte(step))
		}
		e.segment(quantTables, steps)
	}

	frame, scan := []byte{byte(len(channels))}, []byte{byte(len(channels))}
	for _, c := range channels {
		frame = append(frame, c.id, byte(c.across<<4|c.down), c.table)
		scan = append(scan, c.id, c.table*0x11)
	}
	e.segment(baselineFrame, []byte{8}, pair(m.Height, m.Width), frame)
	for table := range tables {
		for class := range 2 {
			c := standardCode(class, table)
			c.words(func(symbol uint8, bits uint32, length int) { e.words[table][class][symbol] = word{bits, length} })
			e.segment(huffmanTables, []byte{byte(class<<4 | table)}, c)
		}
	}
	e.segment(startOfScan, scan, []byte{0, 63, 0})
}

func (e *encoder) writeUnit(c *channel, x, y int) {
	for row := y * c.down; row < (y+1)*c.down; row++ {
		for column := x * c.across; column < (x+1)*c.across; column++ {
			b := block{c.predicted} // the cheapest filling for a block past the edge
			if row < c.rows && column < c.columns {
				b = forward(c.samples[8*(row*8*c.columns+column):], 8*c.columns, &e.quant[c.table])
			}
			e.writeBlock(c, &b)
		}
	}
}

func (e *encoder) writeBlock(c *channel, b *block) {
	dc, ac := &e.words[c.table][0], &e.words[c.table][1]
	e.putValue(dc, 0, b[0]-c.predicted)
	c.predicted = b[0]
	run := 0
	for _, place := range zigzag[1:64] {
		if b[place] == 0 {
			run++
			continue
		}
		for ; run > 15; run -= 16 {
			e.put(ac[0xf0])
		}
		e.putValue(ac, run, b[place])
		run = 0
	}
	if run > 0 {
		e.put(ac[0])
	}
}

func (e *encoder) putValue(words *[256]word, run int, value int16) {
	size := bits.Len16(uint16(max(value, -value)))
	e.put(words[run<<4|size])
	e.put(word{uint32(value+value>>15) & (1<<size - 1), size})
}

func (e *encoder) put(w word) {
	e.buffer = e.buffer<<w.length | uint64(w.bits)
	for e.count += w.length; e.count >= 8; e.count -= 8 {
		next := byte(e.buffer >> (e.count - 8))
		if e.out = append(e.out, next); next == 0xff {
			e.out = append(e.out, 0)
		}
	}
}
