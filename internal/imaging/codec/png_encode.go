package codec

import (
	"bytes"
	"compress/zlib"
	"hash/crc32"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
)

func encodePNG(m *imaging.Image, settings Settings) ([]byte, error) {
	kind, depth := slices.Index(pngKinds[:], m.Mode), 8
	switch m.Mode {
	case imaging.Bilevel:
		kind, depth = 0, 1
	case imaging.Uint16, imaging.Int32:
		kind, depth = 0, 16
		m, _ = m.Convert(imaging.Uint16, false) // fails only for an unknown mode
	}
	if kind < 0 {
		return nil, unwritable(m.Mode, "PNG")
	}
	pixels, err := zip(filterRows(m), settings.Level)
	if err != nil {
		return nil, err
	}
	out := pngWriter(pngMagic)
	out.chunk("IHDR", put(nil, big, uint32(m.Width), uint32(m.Height), []byte{byte(depth), byte(kind), 0, 0, 0}))
	out.notes(settings)
	out.colours(m, settings.Transparency)
	for part := range slices.Chunk(pixels, 1<<30) {
		out.chunk("IDAT", part)
	}
	out.chunk("IEND", nil)
	return out, nil
}

type pngWriter []byte

func (w *pngWriter) chunk(name string, body []byte) {
	chunk := append([]byte(name), body...)
	*w = put(*w, big, uint32(len(body)), chunk, crc32.ChecksumIEEE(chunk))
}

func (w *pngWriter) notes(settings Settings) {
	if len(settings.Profile) > 0 {
		profile, _ := zip(settings.Profile, zlib.DefaultCompression) // fails only for a bad level
		w.chunk("iCCP", append([]byte("ICC Profile\x00\x00"), profile...))
	}
	if dpi := settings.DPI; dpi[0] > 0 {
		perMetre := func(perInch float64) uint32 { return uint32(math.Round(perInch / metresPerInch)) }
		w.chunk("pHYs", put(nil, big, perMetre(dpi[0]), perMetre(dpi[1]), uint8(1)))
	}
	if len(settings.Exif) > 0 {
		w.chunk("eXIf", bytes.TrimPrefix(settings.Exif, []byte(exifPrefix)))
	}
	for _, text := range settings.Text {
		w.chunk("iTXt", []byte(text[0]+"\x00\x00\x00\x00\x00"+text[1]))
	}
}

func (w *pngWriter) colours(m *imaging.Image, transparency []int) {
	var alphas []byte
	if m.Mode == imaging.Indexed {
		w.chunk("PLTE", writePalette(m.Palette, max(len(m.Palette), int(slices.Max(m.Pix))+1)))
		for _, c := range withAlphas(m.Palette, transparency) {
			alphas = append(alphas, c[3])
		}
		for bytes.HasSuffix(alphas, []byte{255}) {
			alphas = alphas[:len(alphas)-1]
		}
	} else if len(transparency) == m.Mode.Bands() && len(transparency)%2 == 1 {
		for _, sample := range transparency {
			alphas = big.AppendUint16(alphas, uint16(sample))
		}
	}
	if len(alphas) > 0 {
		w.chunk("tRNS", alphas)
	}
}

func withAlphas(palette []imaging.Colour, alphas []int) []imaging.Colour {
	palette = slices.Clone(palette)
	for i, alpha := range alphas[:min(len(alphas), len(palette))] {
		palette[i][3] = uint8(alpha)
	}
	return palette
}

func zip(data []byte, level int) ([]byte, error) {
	var out bytes.Buffer
	w, err := zlib.NewWriterLevel(&out, level)
	if err != nil {
		return nil, err
	}
	_, _ = w.Write(data) // a buffer takes everything
	err = w.Close()
	return out.Bytes(), err
}

// filterRows gives each row after the filter that leaves the smallest numbers.
func filterRows(m *imaging.Image) []byte {
	step := m.Mode.PixelSize()
	out := make([]byte, 0, len(m.Pix)+m.Height)
	above, trial := make([]byte, step*(m.Width+1)), make([]byte, step*m.Width+1)
	for y := range m.Height {
		row := m.Row(y)
		switch m.Mode {
		case imaging.Bilevel:
			row = packBits(row)
		case imaging.Uint16:
			row = swapped(row, 2)
		}
		start := len(out)
		out = append(append(out, 0), row...)
		if m.Mode == imaging.Bilevel || m.Mode == imaging.Indexed {
			continue
		}
		padded, least := append(make([]byte, step), row...), magnitude(row)
		for _, filter := range []uint8{leftFilter, upFilter, paethFilter} {
			trial[0] = filter
			for i, sample := range row {
				trial[1+i] = sample - predict(filter, padded[i], above[step+i], above[i])
			}
			if cost := magnitude(trial[1:]); cost < least {
				least = cost
				copy(out[start:], trial)
			}
		}
		above = padded
	}
	return out
}

func magnitude(differences []byte) (sum int) {
	for _, d := range differences {
		sum += int(min(d, -d))
	}
	return sum
}
