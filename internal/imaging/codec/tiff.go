package codec

import (
	"bytes"
	"image"
	"math/bits"
	"slices"

	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"

	"github.com/magneto/magneto/internal/imaging"
	"github.com/magneto/magneto/internal/imaging/jpeg"
)

// TIFF's tags.
const (
	widthTag        = 256
	heightTag       = 257
	depthTag        = 258
	compressionTag  = 259
	photometricTag  = 262
	fillOrderTag    = 266
	stripOffsetsTag = 273
	orientationTag  = 274
	samplesTag      = 277
	stripRowsTag    = 278
	stripSizesTag   = 279
	planarTag       = 284
	faxOptionsTag   = 292
	predictorTag    = 317
	paletteTag      = 320
	tileWidthTag    = 322
	tileHeightTag   = 323
	tileOffsetsTag  = 324
	tileSizesTag    = 325
	extraSamplesTag = 338
	sampleFormatTag = 339
	jpegTablesTag   = 347
)

// The values of the photometric tag.
const (
	whiteIsZero = iota
	blackIsZero
	rgbSamples
	paletteSamples
	_
	inkSamples
	lumaChromaSamples
)

// The values of the compression tag.
const (
	uncompressed    = 1
	fax3Compression = 3
	fax4Compression = 4
	lzwCompression  = 5
	jpegCompression = 7
	zipCompression  = 8
	runCompression  = 32773
	oldZip          = 32946
)

// The values of the sample format tag.
const (
	unsignedSamples = iota + 1
	signedSamples
	floatSamples
)

const maxPages = 1 << 16

// tiffPage reads one directory's image. Strips are tiles that are as wide as it is.
type tiffPage struct {
	*Directory
	data                                []byte
	mode                                imaging.Mode // as stored
	size, tile                          image.Point
	depth, samples, planes              int
	photometric, compression, formatted int
}

func openTIFF(data []byte) (*File, error) {
	if bytes.ContainsRune(data[:4], '+') {
		return nil, unsupported("BigTIFF")
	}
	var pages []int
	seen, bytesLeft := map[int]bool{}, len(data) // directories that overlap cannot ask for endless work
	for offset := 0; !seen[offset] && len(pages) < maxPages && bytesLeft > 0; {
		d, err := ReadDirectory(data, offset)
		if err != nil {
			break
		}
		pages, seen[offset], offset = append(pages, offset), true, d.next
		bytesLeft -= d.size
	}
	if pages == nil {
		return nil, damaged("TIFF", "it has no directory")
	}
	var open func(index int) (*File, error)
	open = func(index int) (*File, error) {
		d, err := ReadDirectory(data, pages[index])
		if err != nil {
			return nil, err
		}
		f := &File{Frames: len(pages), frame: open, Info: map[string]any{}}
		return f, (&tiffPage{Directory: d, data: data}).describe(f)
	}
	return open(0)
}

func (p *tiffPage) describe(f *File) error {
	p.size = image.Pt(p.number(widthTag, 0), p.number(heightTag, 0))
	p.tile = image.Pt(p.number(tileWidthTag, p.size.X), min(p.number(stripRowsTag, p.size.Y), p.size.Y))
	p.tile.Y = p.number(tileHeightTag, p.tile.Y)
	p.depth, p.samples, p.planes = p.number(depthTag, 1), p.number(samplesTag, 1), 1
	p.photometric, p.compression = p.number(photometricTag, whiteIsZero), p.number(compressionTag, uncompressed)
	p.formatted = p.number(sampleFormatTag, unsignedSamples)
	if p.number(planarTag, 1) == 2 {
		p.planes = p.samples
	}
	if p.mode = p.chooseMode(); p.mode == "" || p.samples < p.mode.Bands() || p.samples > 6 {
		return unsupported("TIFF with %d samples of %d bits, in format %d and colour space %d",
			p.samples, p.depth, p.formatted, p.photometric)
	}
	if p.tile.X < 1 || p.tile.Y < 1 || imaging.CheckSize(p.tile.X, p.tile.Y) != nil {
		return damaged("TIFF", "bad size of strip or tile")
	}

	f.Mode, f.Width, f.Height = p.mode, p.size.X, p.size.Y
	if p.mode == imaging.RGBPremultiplied {
		f.Mode = imaging.RGBA
	}
	orientation := p.number(orientationTag, 1)
	if orientation >= 5 && orientation <= 8 {
		f.Width, f.Height = f.Height, f.Width
	}
	if table := p.numbers(paletteTag); p.photometric == paletteSamples {
		for i, count := 0, len(table)/3; i < min(count, 256); i++ {
			f.Palette = append(f.Palette, imaging.Colour{
				uint8(table[i] >> 8), uint8(table[count+i] >> 8), uint8(table[2*count+i] >> 8), 255,
			})
		}
	}
	f.decode = func(Options) (*imaging.Image, error) {
		m, err := p.pixels()
		if err != nil {
			return nil, err
		}
		return m.Upright(orientation).Convert(f.Mode, false)
	}
	return nil
}

func (p *tiffPage) chooseMode() imaging.Mode {
	const premultiplied = 1
	extra, whole := p.number(extraSamplesTag, -1), p.formatted == unsignedSamples && (p.depth == 8 || p.depth == 16)
	narrow := p.samples == 1 && slices.Contains([]int{1, 2, 4, 8}, p.depth)
	switch grey := p.photometric <= blackIsZero; {
	case grey && narrow && p.depth == 1:
		return imaging.Bilevel
	case grey && narrow:
		return imaging.Grey
	case grey && p.samples == 1:
		return map[[2]int]imaging.Mode{
			{16, unsignedSamples}: imaging.Uint16, {16, signedSamples}: imaging.Int32,
			{32, unsignedSamples}: imaging.Int32, {32, signedSamples}: imaging.Int32, {32, floatSamples}: imaging.Float32,
		}[[2]int{p.depth, p.formatted}]
	case p.photometric == paletteSamples && narrow:
		return imaging.Indexed
	case !whole:
		return ""
	case grey && p.depth == 8:
		return imaging.GreyAlpha
	case p.photometric == paletteSamples && p.depth == 8 && extra > 0:
		return imaging.IndexedAlpha
	case p.photometric == rgbSamples && (p.samples == 3 || extra == 0):
		return imaging.RGB
	case p.photometric == rgbSamples && extra == premultiplied:
		return imaging.RGBPremultiplied
	case p.photometric == rgbSamples:
		return imaging.RGBA
	case p.photometric == inkSamples:
		return imaging.CMYK
	case p.photometric == lumaChromaSamples && p.compression == jpegCompression:
		return imaging.RGB
	}
	return ""
}

func (p *tiffPage) pixels() (*imaging.Image, error) {
	offsets, sizes := p.numbers(stripOffsetsTag), p.numbers(stripSizesTag)
	if offsets == nil {
		offsets, sizes = p.numbers(tileOffsetsTag), p.numbers(tileSizesTag)
	}
	across, down := divideUp(p.size.X, p.tile.X), divideUp(p.size.Y, p.tile.Y)
	if len(offsets) < across*down*p.planes {
		return nil, ErrTruncated
	}
	var m *imaging.Image
	for i, offset := range offsets[:across*down*p.planes] {
		corner := image.Pt(i%across*p.tile.X, i/across%down*p.tile.Y)
		stored := p.data[min(offset, len(p.data)):]
		if i < len(sizes) && p.compression != uncompressed {
			stored = stored[:min(sizes[i], len(stored))]
		}
		height, stride := min(p.tile.Y, p.size.Y-corner.Y), divideUp(p.tile.X*p.samples/p.planes*p.depth, 8)
		rows, err := p.decompress(stored, height, stride*height)
		if err != nil {
			return nil, err
		}
		if len(rows) < stride*height {
			return nil, ErrTruncated
		}
		if m == nil { // only now, so that a false size is refused quickly
			if m, err = imaging.New(p.mode, p.size.X, p.size.Y); err != nil {
				return nil, err
			}
		}
		for y := range height {
			p.place(m, p.restore(rows[y*stride:][:stride]), corner.Add(image.Pt(0, y)), i/(across*down))
		}
	}
	return m, nil
}

func (p *tiffPage) decompress(stored []byte, height, size int) ([]byte, error) {
	if p.number(fillOrderTag, 1) == 2 {
		stored = slices.Clone(stored)
		for i, b := range stored {
			stored[i] = bits.Reverse8(b)
		}
	}
	switch r := bytes.NewReader(stored); p.compression {
	case uncompressed:
		return slices.Clone(stored[:min(size, len(stored))]), nil
	case lzwCompression:
		return inflate(lzw.NewReader(r, lzw.MSB, 8), size)
	case zipCompression, oldZip:
		return unzip(r, size)
	case runCompression:
		return unpackRuns(stored, size), nil
	case fax3Compression, fax4Compression:
		group := map[int]ccitt.SubFormat{fax3Compression: ccitt.Group3, fax4Compression: ccitt.Group4}[p.compression]
		if p.number(faxOptionsTag, 0) == 0 && p.depth == 1 {
			return inflate(ccitt.NewReader(r, ccitt.MSB, group, p.tile.X, height, &ccitt.Options{Invert: true}), size)
		}
	case jpegCompression:
		tables := bytes.TrimSuffix(p.Fields[jpegTablesTag].Data, []byte("\xff\xd9"))
		m, err := jpeg.Decode(slices.Concat(tables, stored), jpeg.Options{RGB: p.photometric != lumaChromaSamples})
		if err != nil {
			return nil, err
		}
		if m.Mode == imaging.CMYK {
			m = m.Scale(-1, 255) // TIFF does not invert its inks
		}
		return m.Pix, nil
	}
	return nil, unsupported("TIFF with compression %d", p.compression)
}

// unpackRuns undoes PackBits.
func unpackRuns(stored []byte, size int) (out []byte) {
	for c := (&cursor{rest: stored}); len(out) < size && len(c.rest) > 0; {
		if count := c.u8(); count < 128 {
			out = append(out, c.take(count+1)...)
		} else if count > 128 {
			out = append(out, bytes.Repeat(c.take(1), 257-count)...)
		}
	}
	return out
}

// restore undoes a row's predictor, and makes its samples little-endian.
func (p *tiffPage) restore(row []byte) []byte {
	const differences, floatDifferences = 2, 3
	size, samples, predictor := max(p.depth/8, 1), p.samples/p.planes, p.number(predictorTag, 1)
	if !slices.Contains([]int{lzwCompression, zipCompression, oldZip}, p.compression) {
		predictor = 1
	}
	if predictor == floatDifferences { // the high bytes of all samples come first
		for i := samples; i < len(row); i++ {
			row[i] += row[i-samples]
		}
		out, count := make([]byte, len(row)), len(row)/size
		for i, b := range row {
			out[i%count*size+size-1-i/count] = b
		}
		return out
	}
	if p.Order == big {
		row = swapped(row, size)
	}
	for i, carry := samples*size, 0; predictor == differences && i < len(row); i++ {
		sum := int(row[i]) + int(row[i-samples*size]) + carry*min(i%size, 1)
		row[i], carry = uint8(sum), sum>>8
	}
	return row
}

func (p *tiffPage) place(m *imaging.Image, row []byte, at image.Point, firstBand int) {
	size, samples := p.depth/8, p.samples/p.planes
	for x := range min(p.tile.X, p.size.X-at.X) {
		switch pixel := m.Pixel(at.X+x, at.Y); {
		case m.Mode == imaging.Int32 && size == 2:
			little.PutUint32(pixel, uint32(int16(little.Uint16(row[2*x:]))))
		case m.Mode.Wide():
			copy(pixel, row[x*size:])
		case m.Mode == imaging.Indexed:
			pixel[0] = packed(row, x, p.depth)
		case len(pixel) == 1 && p.photometric == whiteIsZero:
			pixel[0] = ^(packed(row, x, p.depth) * fullScale(p.depth))
		case len(pixel) == 1:
			pixel[0] = packed(row, x, p.depth) * fullScale(p.depth)
		default:
			for band := firstBand; band < min(firstBand+samples, len(pixel)); band++ {
				pixel[band] = row[(x*samples+band-firstBand+1)*size-1]
			}
		}
	}
}
