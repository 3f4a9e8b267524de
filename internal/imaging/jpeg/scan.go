package jpeg

import (
	"io"
	"slices"
)

// scan decodes some bits of some coefficients of some components.
type scan struct {
	bitReader
	file        *decoder
	components  []*component
	first, last int // coefficients, in zigzag order
	shift       int // the bits that later scans bring
	emptyBlocks int // how many more blocks have no new coefficient
	decode      func(c *component, b *block)
}

func (d *decoder) newScan(header []byte) (*scan, error) {
	if len(header) < 6 || len(header) != 4+2*int(header[0]) {
		return nil, damaged("bad scan header")
	}
	s := &scan{file: d, bitReader: bitReader{data: d.data}}
	band := header[len(header)-3:]
	s.first, s.last, s.shift = int(band[0]), int(band[1]), int(band[2]&15)
	refines := band[2]>>4 != 0
	switch {
	case !d.Progressive:
		s.decode, s.first, s.last, refines = s.whole, 0, 63, false
	case s.first > s.last || s.last > 63 || s.shift > 13 || (s.first == 0) != (s.last == 0) ||
		(s.first > 0 && header[0] != 1):
		return nil, damaged("bad progression")
	case s.first == 0 && refines:
		s.decode = s.refineDC
	case s.first == 0:
		s.decode = s.startDC
	case refines:
		s.decode = s.refineAC
	default:
		s.decode = s.startAC
	}
	for fields := range slices.Chunk(header[1:len(header)-3], 2) {
		c := s.add(fields[0])
		if c == nil || c.quant == nil {
			return nil, damaged("a scan has an unknown component or quantization table")
		}
		c.dc, c.ac, c.predicted = d.code(0, int(fields[1]>>4)), d.code(1, int(fields[1]&15)), 0
		if (c.dc == nil && s.first == 0 && !refines) || (c.ac == nil && s.last > 0) {
			return nil, damaged("a scan has no Huffman table")
		}
	}
	return s, nil
}

// add takes in the first component with this id that the scan lacks.
func (s *scan) add(id uint8) *component {
	for i := range s.file.components {
		if c := &s.file.components[i]; c.id == id && !slices.Contains(s.components, c) {
			if c.quant == nil {
				c.quant = s.file.quant[c.table]
			}
			s.components = append(s.components, c)
			return c
		}
	}
	return nil
}

// code returns a table, or the standard one, which the frames of a video leave out.
func (d *decoder) code(class, slot int) *huffman {
	if slot > 3 {
		return nil
	}
	if d.codes[class][slot] == nil && slot < 2 {
		d.codes[class][slot] = newHuffman(standardCode(class, slot))
	}
	return d.codes[class][slot]
}

func (s *scan) run() error {
	d, only := s.file, s.components[0]
	columns, rows := divideUp(d.Width, 8*d.across), divideUp(d.Height, 8*d.down)
	if len(s.components) == 1 {
		columns, rows = divideUp(d.Width*only.across, 8*d.across), divideUp(d.Height*only.down, 8*d.down)
	}
	for unit := range columns * rows {
		if d.restart > 0 && unit > 0 && unit%d.restart == 0 {
			s.resume((unit/d.restart - 1) % 8)
		}
		switch x, y := unit%columns, unit/columns; {
		case s.dry(): // the rest of a damaged interval stays grey
		case len(s.components) == 1:
			s.decode(only, &only.blocks[y*only.columns+x])
		default:
			s.decodeUnit(x, y)
		}
	}
	d.data = s.data
	if s.dry() && len(s.data) < 2 {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func (s *scan) decodeUnit(x, y int) {
	for _, c := range s.components {
		for row := y * c.down; row < (y+1)*c.down; row++ {
			for column := x * c.across; column < (x+1)*c.across; column++ {
				s.decode(c, &c.blocks[row*c.columns+column])
			}
		}
	}
}

// resume passes the restart marker with this number. If it has been lost, the interval is left empty.
func (s *scan) resume(number int) {
	s.emptyBlocks = 0
	for _, c := range s.components {
		c.predicted = 0
	}
	for {
		marker, rest := nextMarker(s.data)
		isRestart, ahead := marker >= firstRestart && marker <= lastRestart, (int(marker)-number)&7
		switch {
		case marker == 0:
			s.bitReader = bitReader{invented: 1}
		case marker < baselineFrame || (isRestart && ahead >= 6):
			s.data = rest
			continue
		case !isRestart || ahead == 1 || ahead == 2:
			s.bitReader = bitReader{data: s.data[len(s.data)-len(rest)-2:], invented: 1}
		default:
			s.bitReader = bitReader{data: rest}
		}
		return
	}
}

func (s *scan) nextDC(c *component) int32 {
	c.predicted += s.signed(s.symbol(c.dc) & 15)
	return c.predicted
}

func (s *scan) whole(c *component, b *block) {
	b[0] = int16(s.nextDC(c))
	for k := 1; k < 64; k++ {
		symbol := s.symbol(c.ac)
		if size := symbol & 15; size != 0 {
			k += symbol >> 4
			b[zigzag[k]&63] = int16(s.signed(size))
		} else if symbol == 0xf0 {
			k += 15
		} else {
			return
		}
	}
}

func (s *scan) startDC(c *component, b *block) { b[0] = int16(s.nextDC(c) << s.shift) }

func (s *scan) refineDC(_ *component, b *block) {
	if s.bit() {
		b[0] |= 1 << s.shift
	}
}

func (s *scan) startAC(c *component, b *block) {
	for k := s.first; k <= s.last && s.emptyBlocks == 0; k++ {
		symbol := s.symbol(c.ac)
		run, size := symbol>>4, symbol&15
		k += run
		if size != 0 {
			b[zigzag[k]] = int16(s.signed(size) << s.shift)
		} else if run < 15 {
			s.emptyBlocks = 1<<run + int(s.take(run))
		}
	}
	s.emptyBlocks = max(s.emptyBlocks-1, 0)
}

func (s *scan) refineAC(c *component, b *block) {
	k := s.first
	for ; k <= s.last && s.emptyBlocks == 0; k++ {
		symbol := s.symbol(c.ac)
		run, size := symbol>>4, symbol&15
		if size == 0 && run < 15 {
			s.emptyBlocks = 1<<run + int(s.take(run))
			break
		}
		value := int16(s.signed(min(size, 1))) << s.shift
		if k = s.correct(b, k, run); value != 0 {
			b[zigzag[k]] = value
		}
	}
	if s.emptyBlocks > 0 {
		s.correct(b, k, 64)
		s.emptyBlocks--
	}
}

// correct reads one more bit of each coefficient that is not zero, from k on, and stops at the zero after a run of them.
func (s *scan) correct(b *block, k, zeros int) int {
	step := int16(1) << s.shift
	for ; k <= s.last; k++ {
		switch value := &b[zigzag[k]]; {
		case *value == 0 && zeros == 0:
			return k
		case *value == 0:
			zeros--
		case !s.bit() || *value&step != 0:
		case *value > 0:
			*value += step
		default:
			*value -= step
		}
	}
	return k
}
