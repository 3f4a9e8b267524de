// Package jpeg reads and writes JPEG files with the pixels that libjpeg-turbo gives by default.
//
// The standard leaves the transform's rounding, the upsampling of colour and the conversion to RGB open. Go's
// image/jpeg chooses otherwise in each, by enough to change a classifier's scores.
package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/magneto/magneto/internal/imaging"
)

// maxScans bounds the work that a small progressive file can ask for. Encoders write about ten.
const maxScans = 256

// Header is what precedes a file's first scan.
type Header struct {
	Width, Height int
	Mode          imaging.Mode
	Progressive   bool
	Exif, Profile []byte
	Comment       []byte
	DPI           [2]float64 // zero if the file does not say
}

// Options say how to decode.
type Options struct {
	Shrink  int  // 2, 4 or 8 divides the size while decoding
	Grey    bool // takes only the luminance of a YCbCr file
	Partial bool // accepts a file that is cut short, whose missing part is grey
	RGB     bool // three components are not YCbCr, whatever the file suggests
}

type block = [64]int16

type component struct {
	id, table    uint8
	across, down int // blocks in a unit of an interleaved scan
	columns      int // of blocks, padded to whole units
	blocks       []block
	quant        *[64]int32 // the table that was in force at the component's first scan
	dc, ac       *huffman
	predicted    int32
}

type decoder struct {
	Header
	data         []byte // what is still unread
	components   []component
	across, down int // the highest of any component
	quant        [4]*[64]int32
	codes        [2][4]*huffman
	restart      int
	jfif         bool
	transform    int // Adobe's, or -1
}

func damaged(what string) error { return fmt.Errorf("broken JPEG file: %s", what) }

func divideUp(n, by int) int { return (n + by - 1) / by }

func open(data []byte) (*decoder, []byte, error) {
	d := &decoder{data: data, transform: -1}
	scan, err := d.nextScan()
	if err == nil && (scan == nil || d.components == nil) {
		err = damaged("it has no image")
	}
	return d, scan, err
}

// ReadHeader reads up to the first scan.
func ReadHeader(data []byte) (Header, error) {
	d, _, err := open(data)
	return d.Header, err
}

// Decode reads the pixels. A file that is cut short gives io.ErrUnexpectedEOF.
func Decode(data []byte, options Options) (*imaging.Image, error) {
	d, scan, err := open(data)
	if err != nil {
		return nil, err
	}
	if err := imaging.CheckSize(d.Width, d.Height); err != nil {
		return nil, err
	}
	// A block takes at least one bit, so a false size is refused before memory is taken for it.
	if !options.Partial && d.Width/(8*d.across)*(d.Height/(8*d.down)) > 8*len(d.data) {
		return nil, io.ErrUnexpectedEOF
	}
	for i := range d.components {
		c := &d.components[i]
		c.columns = divideUp(d.Width, 8*d.across) * c.across
		c.blocks = make([]block, c.columns*divideUp(d.Height, 8*d.down)*c.down)
	}
	if err := d.readScans(scan); err != nil && (!options.Partial || !errors.Is(err, io.ErrUnexpectedEOF)) {
		return nil, err
	}
	return d.render(options)
}

func (d *decoder) readScans(header []byte) error {
	for count := 0; header != nil; count++ {
		if count == maxScans {
			return fmt.Errorf("JPEG file has more than %d scans", maxScans)
		}
		s, err := d.newScan(header)
		if err != nil {
			return err
		}
		if err := s.run(); err != nil {
			return err
		}
		if !d.Progressive && len(s.components) == len(d.components) {
			break
		}
		if header, err = d.nextScan(); err != nil {
			return err
		}
	}
	return nil
}

// nextMarker returns the first marker in data, and what follows it. It returns zero if there is none.
func nextMarker(data []byte) (marker byte, rest []byte) {
	for i := 0; i+1 < len(data); i++ {
		if data[i] == 0xff && data[i+1] != 0 && data[i+1] != 0xff {
			return data[i+1], data[i+2:]
		}
	}
	return 0, nil
}

// nextScan reads segments up to a scan and returns its header, or nil at the end of the image.
func (d *decoder) nextScan() ([]byte, error) {
	for {
		var marker byte
		marker, d.data = nextMarker(d.data)
		switch {
		case marker == endOfImage:
			return nil, nil
		case marker == 1 || (marker >= firstRestart && marker <= startOfImage): // these have no contents
			continue
		case len(d.data) < 2 || len(d.data) < int(binary.BigEndian.Uint16(d.data)):
			return nil, io.ErrUnexpectedEOF
		}
		length := max(int(binary.BigEndian.Uint16(d.data)), 2)
		segment := d.data[2:length]
		d.data = d.data[length:]
		if marker == startOfScan {
			return segment, nil
		}
		if err := d.readSegment(marker, segment); err != nil {
			return nil, err
		}
	}
}

func (d *decoder) readSegment(marker byte, segment []byte) error {
	starts := func(prefix string, length int) bool {
		return len(segment) >= length && bytes.HasPrefix(segment, []byte(prefix))
	}
	switch {
	case marker == huffmanTables:
		return d.readCodes(segment)
	case marker == quantTables:
		return d.readQuant(segment)
	case marker >= baselineFrame && marker <= progressiveFrame:
		d.Progressive = marker == progressiveFrame
		return d.readFrame(segment)
	case marker > progressiveFrame && marker <= lastFrame && marker != arithmeticTables:
		return fmt.Errorf("%w: lossless, hierarchical and arithmetic-coded JPEG", errors.ErrUnsupported)
	case marker == restartInterval && len(segment) == 2:
		d.restart = int(binary.BigEndian.Uint16(segment))
	case marker == jfifSegment && starts("JFIF\x00", 14):
		d.jfif = true
		perUnit := map[byte]float64{1: 1, 2: 2.54}[segment[7]]
		for axis := range d.DPI {
			d.DPI[axis] = perUnit * float64(binary.BigEndian.Uint16(segment[8+2*axis:]))
		}
	case marker == exifSegment && starts("Exif\x00\x00", 6) && d.Exif == nil:
		d.Exif = segment
	case marker == iccSegment && starts("ICC_PROFILE\x00", 14):
		d.Profile = append(d.Profile, segment[14:]...)
	case marker == adobeSegment && starts("Adobe", 12):
		d.transform = int(segment[11])
	case marker == commentSegment:
		d.Comment = segment
	}
	return nil
}

func (d *decoder) readFrame(segment []byte) error {
	if d.components != nil || len(segment) < 6 || len(segment) != 6+3*int(segment[5]) {
		return damaged("bad frame header")
	}
	d.Height, d.Width = int(binary.BigEndian.Uint16(segment[1:])), int(binary.BigEndian.Uint16(segment[3:]))
	d.Mode = map[byte]imaging.Mode{1: imaging.Grey, 3: imaging.RGB, 4: imaging.CMYK}[segment[5]]
	if segment[0] != 8 || d.Mode == "" {
		return fmt.Errorf("%w: JPEG with %d components of %d bits", errors.ErrUnsupported, segment[5], segment[0])
	}
	if d.Width == 0 || d.Height == 0 {
		return damaged("it has no pixels")
	}
	for fields := segment[6:]; len(fields) > 0; fields = fields[3:] {
		c := component{id: fields[0], across: int(fields[1] >> 4), down: int(fields[1] & 15), table: fields[2]}
		if min(c.across, c.down) < 1 || max(c.across, c.down) > 4 || c.table > 3 {
			return damaged("bad component")
		}
		d.across, d.down = max(d.across, c.across), max(d.down, c.down)
		d.components = append(d.components, c)
	}
	return nil
}

func (d *decoder) readQuant(segment []byte) error {
	for len(segment) > 0 {
		size, slot := 1+min(int(segment[0]>>4), 1), segment[0]&15
		if slot > 3 || len(segment) < 1+64*size {
			return damaged("bad quantization table")
		}
		table := new([64]int32)
		for i, step := range segment[1 : 1+64*size] {
			place := zigzag[i/size]
			table[place] = table[place]<<8 | int32(step)
		}
		d.quant[slot], segment = table, segment[1+64*size:]
	}
	return nil
}

func (d *decoder) readCodes(segment []byte) error {
	for len(segment) > 16 {
		class, slot, end := segment[0]>>4, segment[0]&15, 17
		for _, count := range segment[1:17] {
			end += int(count)
		}
		if class > 1 || slot > 3 || end > min(len(segment), 17+256) {
			return damaged("bad Huffman table")
		}
		if d.codes[class][slot] = newHuffman(segment[1:end]); d.codes[class][slot] == nil {
			return damaged("bad Huffman table")
		}
		segment = segment[end:]
	}
	return nil
}
