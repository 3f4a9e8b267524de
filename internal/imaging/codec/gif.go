package codec

import (
	"bytes"
	"compress/lzw"
	"image"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
)

// The blocks of a GIF file, the kinds of extension, and what becomes of a frame before the next is drawn.
const (
	gifExtension = '!'
	gifImage     = ','
	gifEnd       = ';'

	gifControl     = 0xf9
	gifApplication = 0xff

	clearFrame   = 2
	restoreFrame = 3

	loopExtension = "NETSCAPE2.0"
)

type gifFrame struct {
	place       image.Rectangle
	palette     []imaging.Colour
	transparent int // an index, or -1
	duration    int // in milliseconds, or -1
	disposal    int
	interlaced  bool
	codeSize    int
	codes       []byte
}

type gifReader struct {
	bounds           image.Rectangle
	background, loop int
	frames           []gifFrame

	// canvas is what frame next is drawn on. It is kept so that reading frames in order costs each once.
	canvas *imaging.Image
	next   int
}

func openGIF(data []byte) (*File, error) {
	c := &cursor{rest: data[6:], order: little}
	g := &gifReader{bounds: image.Rect(0, 0, c.u16(), c.u16()), loop: -1}
	flags := c.u8()
	g.background = int(c.field(2)[0])
	shared := gifPalette(c, flags)

	frame := gifFrame{transparent: -1, duration: -1}
	for block := 0; block != gifEnd && !c.short; block = c.u8() {
		switch block {
		case gifExtension:
			g.readExtension(c.u8(), gifBlocks(c), &frame)
		case gifImage:
			frame.read(c, shared)
			g.frames = append(g.frames, frame)
			frame = gifFrame{transparent: -1, duration: -1, disposal: frame.disposal}
		}
	}
	if len(g.frames) == 0 {
		return nil, damaged("GIF", "it has no image")
	}
	g.bounds.Max = image.Pt(max(g.bounds.Max.X, g.frames[0].place.Max.X), max(g.bounds.Max.Y, g.frames[0].place.Max.Y))
	return g.open(0)
}

func gifPalette(c *cursor, flags int) []imaging.Colour {
	if flags&0x80 == 0 {
		return nil
	}
	return readPalette(c.take(6 << (flags & 7)))
}

func gifBlocks(c *cursor) (joined []byte) {
	for size := c.u8(); size > 0; size = c.u8() {
		joined = append(joined, c.take(size)...)
	}
	return joined
}

func (g *gifReader) readExtension(kind int, body []byte, frame *gifFrame) {
	if rest, isLoop := bytes.CutPrefix(body, []byte(loopExtension+"\x01")); isLoop && len(rest) >= 2 {
		g.loop = int(little.Uint16(rest))
	}
	if kind != gifControl || len(body) < 4 {
		return
	}
	frame.duration = 10 * int(little.Uint16(body[1:]))
	if body[0]&1 != 0 {
		frame.transparent = int(body[3])
	}
	if disposal := int(body[0] >> 2 & 7); disposal != 0 {
		frame.disposal = disposal
	}
}

func (f *gifFrame) read(c *cursor, shared []imaging.Colour) {
	corner := image.Pt(c.u16(), c.u16())
	f.place = image.Rect(0, 0, c.u16(), c.u16()).Add(corner)
	flags := c.u8()
	if f.palette = gifPalette(c, flags); f.palette == nil {
		f.palette = shared
	}
	if isGreyRamp(f.palette) {
		f.palette = nil
	}
	f.interlaced, f.codeSize, f.codes = flags&0x40 != 0, c.u8(), gifBlocks(c)
}

// open gives the first frame its indices, and later ones the colours that a viewer would show.
func (g *gifReader) open(index int) (*File, error) {
	first, frame := &g.frames[0], &g.frames[index]
	f := &File{Mode: imaging.Grey, Width: g.bounds.Dx(), Height: g.bounds.Dy(), Frames: len(g.frames), frame: g.open}
	f.Info = map[string]any{"background": g.background}
	notes := map[string]int{"duration": frame.duration, "loop": g.loop}
	switch {
	case first.palette == nil:
		notes["transparency"] = first.transparent
	case index == 0:
		f.Mode, f.Palette, notes["transparency"] = imaging.Indexed, first.palette, first.transparent
	case first.transparent >= 0:
		f.Mode = imaging.RGBA
	default:
		f.Mode = imaging.RGB
	}
	for key, value := range notes {
		if value >= 0 {
			f.Info[key] = value
		}
	}
	f.decode = func(Options) (*imaging.Image, error) {
		if index == 0 {
			return g.firstFrame(f.Mode)
		}
		shown, err := g.play(index)
		if err != nil {
			return nil, err
		}
		return shown.Convert(f.Mode, false)
	}
	return f, nil
}

func (g *gifReader) firstFrame(mode imaging.Mode) (*imaging.Image, error) {
	frame := &g.frames[0]
	indices, err := frame.indices()
	if err != nil {
		return nil, err
	}
	m, err := imaging.New(mode, g.bounds.Dx(), g.bounds.Dy())
	if err != nil {
		return nil, err
	}
	m.Pix = bytes.Repeat([]byte{byte(max(frame.transparent, 0))}, len(m.Pix))
	return m, m.Paste(indices, frame.place.Min, nil)
}

func (f *gifFrame) indices() (*imaging.Image, error) {
	width, height := f.place.Dx(), f.place.Dy()
	if err := imaging.CheckSize(width, height); err != nil {
		return nil, err
	}
	rows, err := inflate(lzw.NewReader(bytes.NewReader(f.codes), lzw.LSB, f.codeSize), width*height)
	if err != nil {
		return nil, err
	}
	m := &imaging.Image{Mode: imaging.Indexed, Width: width, Height: height, Pix: rows}
	if f.interlaced {
		m = m.Clone()
		for _, s := range []pass{{top: 0, down: 8}, {top: 4, down: 8}, {top: 2, down: 4}, {top: 1, down: 2}} {
			for y := s.top; y < height; y += s.down {
				rows = rows[copy(m.Row(y), rows):]
			}
		}
	}
	return m, nil
}

func (f *gifFrame) colour(index int) imaging.Colour {
	c := imaging.Colour{3: 255}
	if f.palette == nil {
		c = imaging.Colour{uint8(index), uint8(index), uint8(index), 255}
	} else if index < len(f.palette) {
		c = f.palette[index]
	}
	if index == f.transparent {
		c[3] = 0
	}
	return c
}

// play draws the frames up to one, and returns what is then shown.
func (g *gifReader) play(last int) (shown *imaging.Image, err error) {
	if g.canvas == nil || g.next > last {
		if g.canvas, err = imaging.New(imaging.RGBA, g.bounds.Dx(), g.bounds.Dy()); err != nil {
			return nil, err
		}
		outside := g.frames[0].colour(max(g.frames[0].transparent, 0))
		g.canvas.Pix, g.next = bytes.Repeat(outside[:], len(g.canvas.Pix)/4), 0
	}
	for ; g.next <= last; g.next++ {
		frame := &g.frames[g.next]
		indices, err := frame.indices()
		if err != nil {
			return nil, err
		}
		shown = g.canvas.Clone()
		for i, index := range indices.Pix {
			at := frame.place.Min.Add(image.Pt(i%indices.Width, i/indices.Width))
			if at.In(g.bounds) {
				g.draw(frame, int(index), shown.Pixel(at.X, at.Y), g.canvas.Pixel(at.X, at.Y))
			}
		}
	}
	return shown, nil
}

// draw sets one pixel of what is shown, and of what the frame leaves behind.
func (g *gifReader) draw(frame *gifFrame, index int, shown, left []byte) {
	if c := frame.colour(index); c[3] != 0 {
		copy(shown, c[:])
	}
	switch {
	case frame.disposal == clearFrame:
		c := frame.colour(g.background)
		if frame.transparent >= 0 {
			c = frame.colour(frame.transparent)
		}
		copy(left, c[:])
	case frame.disposal < restoreFrame || (frame == &g.frames[0] && frame.transparent < 0):
		copy(left, shown)
	}
}

// encodeGIF writes each frame whole, with a palette of its own.
func encodeGIF(frames []*imaging.Image, settings Settings) ([]byte, error) {
	width, height := frames[0].Width, frames[0].Height
	out := put([]byte("GIF89a"), little, uint16(width), uint16(height), []byte{0, 0, 0})
	if settings.Loop >= 0 {
		out = append(append(out, gifExtension, gifApplication, byte(len(loopExtension))), loopExtension+"\x03\x01"...)
		out = put(out, little, uint16(settings.Loop), uint8(0))
	}
	for i, m := range frames {
		if max(m.Width, m.Height) > 0xffff {
			return nil, unsupported("a GIF with a side of more than 65535 pixels")
		}
		duration := 0
		if len(settings.Durations) > 0 {
			duration = settings.Durations[min(i, len(settings.Durations)-1)]
		}
		out = appendGIFFrame(out, m, settings.Transparency, duration)
	}
	return append(out, gifEnd), nil
}

func appendGIFFrame(out []byte, m *imaging.Image, transparency []int, duration int) []byte {
	palette := imaging.GreyPalette()
	switch m.Mode {
	case imaging.Indexed:
		palette = withAlphas(m.Palette, transparency)
	case imaging.Grey, imaging.Bilevel:
	default:
		m = m.Quantize(256)
		palette = m.Palette
	}
	flags, transparent := 0, slices.IndexFunc(palette, func(c imaging.Colour) bool { return c[3] == 0 })
	if transparent >= 0 {
		flags = clearFrame<<2 | 1
	}
	out = append(out, gifExtension, gifControl, 4, byte(flags))
	out = put(out, little, uint16(duration/10), []byte{byte(max(transparent, 0)), 0, gifImage})
	out = put(out, little, []uint16{0, 0, uint16(m.Width), uint16(m.Height)}, uint8(0x87), writePalette(palette, 256))

	var codes bytes.Buffer
	w := lzw.NewWriter(&codes, lzw.LSB, 8)
	_, _ = w.Write(m.Pix) // a buffer takes everything
	_ = w.Close()
	out = append(out, 8)
	for block := range slices.Chunk(codes.Bytes(), 255) {
		out = append(append(out, byte(len(block))), block...)
	}
	return append(out, 0)
}
