package imaging

import (
	"fmt"
	"math"
	"slices"
)

// Convert returns the image in another mode. Dither applies to Bilevel and Indexed, whose palette is the web's.
func (m *Image) Convert(mode Mode, dither bool) (*Image, error) {
	switch {
	case mode.Bands() == 0:
		return nil, fmt.Errorf("conversion from %s to %s not supported", m.Mode, mode)
	case mode == m.Mode:
		return m.Clone(), nil
	case mode.indexed():
		return m.toIndexed(mode, dither), nil
	case mode == Bilevel && dither && !m.Mode.indexed():
		return m.ditherBilevel(), nil
	}
	return m.convert(mode), nil
}

func (m *Image) convert(mode Mode) *Image {
	out := blank(mode, m.Width, m.Height)
	if m.Mode.Wide() && mode.Wide() && (m.Mode != Float32 || mode != Uint16) { // Pillow takes that pair through a byte
		for i := range m.Width * m.Height {
			out.SetSample(i, m.Sample(i))
		}
		return out
	}
	if m.Mode == YCbCr && (mode == Grey || mode == GreyAlpha) {
		return m.Band(0).convert(mode)
	}
	colours := make([]Colour, m.Width)
	for y := range m.Height {
		m.readColours(y, colours)
		out.writeColours(y, colours, m.Mode.grey())
	}
	return out
}

func (m Mode) grey() bool { return m.Bands() <= 2 && !m.indexed() }

// readColours gives a row as RGBA, the form that every conversion passes through.
func (m *Image) readColours(y int, colours []Colour) {
	row := m.Row(y)
	switch m.Mode {
	case RGB:
		for x := range colours {
			colours[x] = Colour{row[3*x], row[3*x+1], row[3*x+2], 255}
		}
	case Uint16, Int32, Float32:
		for x := range colours {
			colours[x] = greyColour(uint8(saturate(m.Sample(y*m.Width+x), 255)), 255)
		}
	default:
		read, bands := m.reader(), m.Mode.Bands()
		for x := range colours {
			colours[x] = read(row[x*bands:])
		}
	}
}

func (m *Image) reader() func(p []byte) Colour {
	switch m.Mode {
	case Bilevel:
		return func(p []byte) Colour { return greyColour(255*min(p[0], 1), 255) }
	case Grey:
		return func(p []byte) Colour { return greyColour(p[0], 255) }
	case GreyAlpha:
		return func(p []byte) Colour { return greyColour(p[0], p[1]) }
	case GreyPremultiplied:
		return func(p []byte) Colour { return unmultiply(greyColour(p[0], p[1])) }
	case Indexed:
		return func(p []byte) Colour { return m.entry(p[0]) }
	case IndexedAlpha:
		return func(p []byte) Colour { return withAlpha(m.entry(p[0]), p[1]) }
	case RGBPremultiplied:
		return func(p []byte) Colour { return unmultiply(Colour(p)) }
	case RGBX:
		return func(p []byte) Colour { return withAlpha(Colour(p), 255) }
	case CMYK:
		return fromCMYK
	case YCbCr:
		return fromYCbCr
	case HSV:
		return fromHSV
	}
	return func(p []byte) Colour { return Colour(p) }
}

func (m *Image) entry(index uint8) Colour {
	if int(index) < len(m.Palette) {
		return m.Palette[index]
	}
	return Colour{3: 255}
}

func (m *Image) writeColours(y int, colours []Colour, fromGrey bool) {
	row := m.Row(y)
	switch m.Mode {
	case RGB:
		for x, c := range colours {
			row[3*x], row[3*x+1], row[3*x+2] = c[0], c[1], c[2]
		}
	case Grey, Uint16, Int32:
		size := m.Mode.PixelSize()
		for x, c := range colours {
			row[x*size] = luma(c)
		}
	case Float32:
		for x, c := range colours {
			m.SetSample(y*m.Width+x, float64(float32(milliLuma(c))/1000))
		}
	default:
		write, bands := writer(m.Mode, fromGrey), m.Mode.Bands()
		for x, c := range colours {
			samples := write(c)
			copy(row[x*bands:], samples[:bands])
		}
	}
}

func writer(mode Mode, fromGrey bool) func(Colour) [4]uint8 {
	switch {
	case mode == Bilevel:
		return func(c Colour) [4]uint8 { return [4]uint8{uint8(255 * (milliLuma(c) / 128000))} }
	case mode == GreyAlpha:
		return func(c Colour) [4]uint8 { return [4]uint8{luma(c), c[3]} }
	case mode == GreyPremultiplied:
		return func(c Colour) [4]uint8 { return [4]uint8{over255(int(luma(c)) * int(c[3])), c[3]} }
	case mode == RGBPremultiplied:
		return premultiply
	case mode == RGBX:
		return func(c Colour) [4]uint8 { return withAlpha(c, 255) }
	case mode == CMYK && fromGrey:
		return func(c Colour) [4]uint8 { return [4]uint8{3: ^c[0]} }
	case mode == CMYK:
		return func(c Colour) [4]uint8 { return [4]uint8{^c[0], ^c[1], ^c[2]} }
	case mode == YCbCr && fromGrey:
		return func(c Colour) [4]uint8 { return [4]uint8{c[0], 128, 128} }
	case mode == YCbCr:
		return toYCbCr
	case mode == HSV:
		return toHSV
	}
	return func(c Colour) [4]uint8 { return c }
}

// ConvertKeyed is Convert to a mode with alpha, where the pixels that equal key become transparent.
func (m *Image) ConvertKeyed(mode Mode, key []byte) (*Image, error) {
	if mode.Bands()%2 != 0 || mode.Bands() == 0 || mode.indexed() {
		return nil, ErrMode
	}
	out := m.convert(mode)
	size, bands := m.Mode.PixelSize(), mode.Bands()
	for i := range m.Width * m.Height {
		if slices.Equal(m.Pix[i*size:][:size], key) {
			out.Pix[(i+1)*bands-1] = 0
		}
	}
	return out, nil
}

// ConvertMatrix maps an RGB image to Grey or RGB, by three weights and an offset for each band of the result.
func (m *Image) ConvertMatrix(mode Mode, matrix []float64) (*Image, error) {
	if m.Mode.Bands() != 3 || (mode != Grey && mode != RGB) || len(matrix) != 4*mode.Bands() {
		return nil, ErrMode
	}
	out := blank(mode, m.Width, m.Height)
	for i := range out.Pix {
		pixel, weights := m.Pix[i/mode.Bands()*3:], matrix[i%mode.Bands()*4:]
		var sum float32
		for band := range 3 {
			sum += float32(float32(weights[band]) * float32(pixel[band]))
		}
		out.SetSample(i, math.Floor(float64(sum+float32(weights[3])+0.5)))
	}
	return out, nil
}
