package imaging

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// GreyPalette maps each index to that level of grey.
func GreyPalette() []Colour {
	palette := make([]Colour, 256)
	for level := range palette {
		palette[level] = greyColour(uint8(level), 255)
	}
	return palette
}

// webPalette is a cube of six levels, after the ten entries that Pillow leaves black.
func webPalette() []Colour {
	palette := slices.Repeat([]Colour{{3: 255}}, 10)
	for i := range 216 {
		palette = append(palette, Colour{uint8(i % 6 * 51), uint8(i / 6 % 6 * 51), uint8(i / 36 * 51), 255})
	}
	return palette
}

func (m *Image) toIndexed(mode Mode, dither bool) *Image {
	var indices *Image
	switch {
	case m.Mode.indexed():
		indices = m.Band(0)
		indices.Palette = m.Palette
	case m.Mode.grey():
		indices = m.convert(Grey)
		indices.Palette = GreyPalette()
	default:
		indices = m.Match(webPalette(), dither)
	}
	indices.Mode = Indexed
	if mode == Indexed {
		return indices
	}
	out := blank(mode, m.Width, m.Height)
	out.Palette = indices.Palette
	for i, index := range indices.Pix {
		out.Pix[2*i], out.Pix[2*i+1] = index, indices.entry(index)[3]
	}
	return out
}

// diffuser spreads one band's rounding errors by Floyd and Steinberg's weights, which are sixteenths.
type diffuser struct {
	below                   []int // what each pixel of the row is owed, shifted right by one
	right, pending, skipped int
}

func (d *diffuser) startRow() { d.right, d.pending, d.skipped = 0, 0, 0 }

func (d *diffuser) adjust(x, level int) uint8 { return Clip8(level + (d.right+d.below[x+1])/16) }

func (d *diffuser) spread(x, miss int) {
	d.below[x] = 3*miss + d.pending
	d.right, d.pending, d.skipped = 7*miss, 5*miss+d.skipped, miss
}

func (m *Image) ditherBilevel() *Image {
	out := blank(Bilevel, m.Width, m.Height)
	colours := make([]Colour, m.Width)
	d := diffuser{below: make([]int, m.Width+1)}
	for y := range m.Height {
		m.readColours(y, colours)
		d.startRow()
		row := out.Row(y)
		for x, c := range colours {
			level := d.adjust(x, milliLuma(c)/1000)
			if level > 128 {
				row[x] = 255
			}
			d.spread(x, int(level)-int(row[x]))
		}
		d.below[m.Width] = d.pending
	}
	return out
}

// Match returns an Indexed image in the colours of a palette. As in Pillow, a sample's two lowest bits are ignored.
func (m *Image) Match(palette []Colour, dither bool) *Image {
	out := blank(Indexed, m.Width, m.Height)
	out.Palette = palette
	find := nearestIn(palette, 0xfc)
	colours := make([]Colour, m.Width)
	var bands [3]diffuser
	for band := range bands {
		bands[band].below = make([]int, m.Width+1)
	}
	for y := range m.Height {
		m.readColours(y, colours)
		row := out.Row(y)
		for x, c := range colours {
			for band := range bands {
				c[band] = bands[band].adjust(x, int(c[band]))
			}
			row[x] = find(withAlpha(c, 255))
			for band := 0; dither && band < 3; band++ {
				bands[band].spread(x, int(c[band])-int(out.entry(row[x])[band]))
			}
		}
		// Pillow hands the last pixel of the next row blue's errors, in every band.
		blue := bands[2]
		for band, owed := range []int{blue.pending, blue.skipped, blue.skipped} {
			bands[band].below[m.Width] = owed
			bands[band].startRow()
		}
	}
	return out
}

// nearestIn returns a search for the entry nearest to a colour, of whose bands only the bits in mask count.
func nearestIn(palette []Colour, mask uint8) func(Colour) uint8 {
	known := map[Colour]uint8{}
	return func(c Colour) uint8 {
		c = Colour{c[0] & mask, c[1] & mask, c[2] & mask, c[3]}
		best, found := known[c]
		if found {
			return best
		}
		shortest := math.MaxInt
		for index, entry := range palette {
			distance := 0
			for band := range entry {
				gap := int(entry[band]) - int(c[band])
				distance += gap * gap
			}
			if distance < shortest {
				best, shortest = uint8(index), distance
			}
		}
		known[c] = best
		return best
	}
}

// Quantize returns an Indexed image with a palette of at most count colours, chosen by median cut.
// An image that has no more colours keeps them all. Other palettes are not the ones that Pillow would choose.
func (m *Image) Quantize(count int) *Image {
	pixels := m.convert(RGBA).Pix
	uses := map[Colour]int{}
	for p := range slices.Chunk(pixels, 4) {
		uses[Colour(p)]++
	}
	out := blank(Indexed, m.Width, m.Height)
	out.Palette = medianCut(uses, count)
	find := nearestIn(out.Palette, 0xff)
	for i := range out.Pix {
		out.Pix[i] = find(Colour(pixels[4*i:]))
	}
	return out
}

// cell is some of an image's colours, and the number of pixels that have one of them.
type cell struct {
	colours []Colour
	pixels  int
}

func medianCut(uses map[Colour]int, count int) []Colour {
	all := cell{colours: slices.SortedFunc(maps.Keys(uses), func(a, b Colour) int { return slices.Compare(a[:], b[:]) })}
	for _, pixels := range uses {
		all.pixels += pixels
	}
	cells := []cell{all}
	for len(cells) < min(count, len(uses)) {
		busiest := -1
		for i, c := range cells {
			if len(c.colours) > 1 && (busiest < 0 || c.pixels > cells[busiest].pixels) {
				busiest = i
			}
		}
		low, high := cells[busiest].split(uses)
		cells[busiest] = low
		cells = append(cells, high)
	}
	palette := make([]Colour, len(cells))
	for i, c := range cells {
		palette[i] = c.mean(uses)
	}
	return palette
}

// split halves the pixels along the band in which they differ most.
func (c cell) split(uses map[Colour]int) (low, high cell) {
	byBand := func(band int) func(a, b Colour) int {
		return func(a, b Colour) int { return cmp.Compare(a[band], b[band]) }
	}
	widest, span := 0, uint8(0)
	for band := range 4 {
		order := byBand(band)
		if gap := slices.MaxFunc(c.colours, order)[band] - slices.MinFunc(c.colours, order)[band]; gap > span {
			widest, span = band, gap
		}
	}
	slices.SortStableFunc(c.colours, byBand(widest))
	cut, pixels := 0, 0
	for cut < len(c.colours)-1 && 2*pixels < c.pixels {
		pixels += uses[c.colours[cut]]
		cut++
	}
	return cell{c.colours[:cut], pixels}, cell{c.colours[cut:], c.pixels - pixels}
}

func (c cell) mean(uses map[Colour]int) (mean Colour) {
	for band := range mean {
		sum := c.pixels / 2
		for _, colour := range c.colours {
			sum += int(colour[band]) * uses[colour]
		}
		mean[band] = uint8(sum / max(c.pixels, 1))
	}
	return mean
}
