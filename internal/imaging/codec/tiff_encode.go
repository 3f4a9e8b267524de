package codec

import (
	"maps"
	"math"
	"slices"

	"github.com/magneto/magneto/internal/imaging"
)

// encodeTIFF writes each page as one strip, without compression.
func encodeTIFF(pages []*imaging.Image, _ Settings) ([]byte, error) {
	out, link := []byte("II*\x00\x00\x00\x00\x00"), 4
	for _, m := range pages {
		shorts, known := tiffShorts(m)
		if !known {
			return nil, unwritable(m.Mode, "TIFF")
		}
		start := len(out)
		for y := range m.Height {
			row := m.Row(y)
			if m.Mode == imaging.Bilevel {
				row = packBits(row)
			}
			out = append(out, row...)
		}
		fields := map[int]Field{}
		for tag, value := range map[int]int{
			widthTag: m.Width, heightTag: m.Height, stripRowsTag: m.Height,
			stripOffsetsTag: start, stripSizesTag: len(out) - start,
		} {
			fields[tag] = Field{longType, put(nil, little, uint32(value))}
		}
		for tag, values := range shorts {
			fields[tag] = Field{shortType, put(nil, little, values)}
		}
		out, link = appendDirectory(append(out, make([]byte, len(out)%2)...), fields, link)
	}
	if int64(len(out)) > math.MaxUint32 {
		return nil, unsupported("a TIFF file of more than 4 GiB")
	}
	return out, nil
}

// tiffShorts gives the tags that describe a mode.
func tiffShorts(m *imaging.Image) (tags map[int][]uint16, known bool) {
	bands, depth, photometric := m.Mode.Bands(), 8*m.Mode.PixelSize()/m.Mode.Bands(), blackIsZero
	tags = map[int][]uint16{compressionTag: {uncompressed}, samplesTag: {uint16(bands)}}
	switch m.Mode {
	case imaging.Grey, imaging.GreyAlpha, imaging.Uint16:
	case imaging.Bilevel:
		depth = 1
	case imaging.Int32:
		tags[sampleFormatTag] = []uint16{signedSamples}
	case imaging.Float32:
		tags[sampleFormatTag] = []uint16{floatSamples}
	case imaging.RGB, imaging.RGBA:
		photometric = rgbSamples
	case imaging.CMYK:
		photometric = inkSamples
	case imaging.Indexed:
		photometric, tags[paletteTag] = paletteSamples, make([]uint16, 3*256)
		for i, sample := range writePalette(m.Palette, 256) {
			tags[paletteTag][i%3*256+i/3] = 257 * uint16(sample)
		}
	default:
		return nil, false
	}
	if m.Mode == imaging.GreyAlpha || m.Mode == imaging.RGBA {
		const straightAlpha = 2
		tags[extraSamplesTag] = []uint16{straightAlpha}
	}
	tags[photometricTag], tags[depthTag] = []uint16{uint16(photometric)}, slices.Repeat([]uint16{uint16(depth)}, bands)
	return tags, true
}

// appendDirectory stores the new directory's offset at link, and returns the place for the next one's.
func appendDirectory(out []byte, fields map[int]Field, link int) (longer []byte, nextLink int) {
	entries := put(nil, little, uint16(len(fields)))
	for _, tag := range slices.Sorted(maps.Keys(fields)) {
		field := fields[tag]
		var value [4]byte
		if copy(value[:], field.Data) < len(field.Data) {
			little.PutUint32(value[:], uint32(len(out)))
			out = append(out, field.Data...)
		}
		entries = put(entries, little, uint16(tag), uint16(field.Type), uint32(len(field.Data)/typeSizes[field.Type]), value)
	}
	little.PutUint32(out[link:], uint32(len(out)))
	out = append(out, entries...)
	return append(out, 0, 0, 0, 0), len(out)
}
