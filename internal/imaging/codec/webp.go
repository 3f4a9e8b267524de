package codec

import (
	"bytes"
	"image"
	"slices"

	"golang.org/x/image/vp8"
	"golang.org/x/image/vp8l"

	"github.com/magneto/magneto/internal/imaging"
)

// webpReader reads a still image, or the first frame of an animation.
type webpReader struct {
	*File
	lossy, lossless, alpha []byte
	corner                 image.Point
}

func openWebP(data []byte) (*File, error) {
	if len(data) < 12 || string(data[8:12]) != "WEBP" {
		return nil, ErrUnknown
	}
	w := &webpReader{File: &File{Mode: imaging.RGB, Info: map[string]any{}}}
	w.decode = w.pixels
	w.readChunks(data[12:])
	size, err := w.frameSize()
	if w.Width == 0 {
		w.Width, w.Height = size.X, size.Y
	}
	if err == nil && (w.corner.X+size.X > w.Width || w.corner.Y+size.Y > w.Height) {
		err = damaged("WebP", "its frame is outside its canvas")
	}
	return w.File, err
}

func (w *webpReader) readChunks(data []byte) {
	const hasAlpha = 0x10
	for c := (&cursor{rest: data, order: little}); len(c.rest) >= 8; {
		name := string(c.take(4))
		body := c.take(c.u32())
		c.take(len(body) % 2)
		switch fields := (&cursor{rest: body, order: little}); name {
		case "VP8X":
			if fields.u32()&hasAlpha != 0 {
				w.Mode = imaging.RGBA
			}
			w.Width, w.Height = fields.u24()+1, fields.u24()+1
		case "ANMF":
			if w.Frames++; w.Frames == 1 {
				w.corner = image.Pt(2*fields.u24(), 2*fields.u24())
				fields.take(10)
				w.readChunks(fields.rest)
			}
		case "VP8 ":
			w.lossy = body
		case "VP8L":
			if w.lossless = body; w.Frames == 0 && fields.field(5)[4]&hasAlpha != 0 {
				w.Mode = imaging.RGBA
			}
		case "ALPH":
			w.alpha = body
		case "EXIF":
			w.note("exif", body)
		case "ICCP":
			w.note("icc_profile", body)
		}
	}
}

func (w *webpReader) openLossy() (*vp8.Decoder, vp8.FrameHeader, error) {
	d := vp8.NewDecoder()
	d.Init(bytes.NewReader(w.lossy), len(w.lossy))
	header, err := d.DecodeFrameHeader()
	if err == nil && (!header.KeyFrame || header.Width == 0 || header.Height == 0) {
		err = damaged("WebP", "it has no image")
	}
	return d, header, err
}

func (w *webpReader) frameSize() (image.Point, error) {
	if w.lossless != nil {
		config, err := vp8l.DecodeConfig(bytes.NewReader(w.lossless))
		return image.Pt(config.Width, config.Height), err
	}
	_, header, err := w.openLossy()
	return image.Pt(header.Width, header.Height), err
}

func (w *webpReader) pixels(Options) (*imaging.Image, error) {
	frame, err := w.decodeFrame()
	if err != nil {
		return nil, err
	}
	if frame.Width != w.Width || frame.Height != w.Height {
		if frame, err = frame.Crop(image.Rect(0, 0, w.Width, w.Height).Sub(w.corner)); err != nil {
			return nil, err
		}
	}
	return frame.Convert(w.Mode, false)
}

func decodeLossless(data []byte) (*imaging.Image, error) {
	decoded, err := vp8l.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := decoded.Bounds().Size()
	return &imaging.Image{Mode: imaging.RGBA, Width: size.X, Height: size.Y, Pix: decoded.(*image.NRGBA).Pix}, nil
}

func (w *webpReader) decodeFrame() (*imaging.Image, error) {
	if w.lossless != nil {
		return decodeLossless(w.lossless)
	}
	d, header, err := w.openLossy()
	if err != nil {
		return nil, err
	}
	planes, err := d.DecodeFrame()
	if err != nil {
		return nil, err
	}
	m, err := imaging.New(imaging.RGBA, header.Width, header.Height)
	if err != nil {
		return nil, err
	}
	fromVideo(m, planes)
	if len(w.alpha) == 0 {
		return m, nil
	}
	alpha, err := decodeAlpha(w.alpha, m.Width, m.Height)
	if err != nil {
		return nil, err
	}
	return m, m.SetBand(3, alpha)
}

// fromVideo converts BT.601's limited range as libwebp does, with colour interpolated by 9, 3, 3 and 1.
func fromVideo(m *imaging.Image, planes *image.YCbCr) {
	neighbours := func(at, size int) (near, far int) { return at / 2, min(max(at/2-1+2*(at&1), 0), (size-1)/2) }
	for y := range m.Height {
		nearRow, farRow := neighbours(y, m.Height)
		for x := range m.Width {
			near, far := neighbours(x, m.Width)
			chroma := func(plane []byte) int {
				upper, lower := plane[nearRow*planes.CStride:], plane[farRow*planes.CStride:]
				return (9*int(upper[near]) + 3*int(upper[far]) + 3*int(lower[near]) + int(lower[far]) + 8) >> 4
			}
			luma, blue, red := int(planes.Y[y*planes.YStride+x])*19077>>8, chroma(planes.Cb), chroma(planes.Cr)
			pixel := m.Pixel(x, y)
			pixel[0] = imaging.Clip8((luma + red*26149>>8 - 14234) >> 6)
			pixel[1] = imaging.Clip8((luma - blue*6419>>8 - red*13320>>8 + 8708) >> 6)
			pixel[2] = imaging.Clip8((luma + blue*33050>>8 - 17685) >> 6)
			pixel[3] = 255
		}
	}
}

func decodeAlpha(chunk []byte, width, height int) (*imaging.Image, error) {
	alpha := &imaging.Image{Mode: imaging.Grey, Width: width, Height: height, Pix: slices.Clone(chunk[1:])}
	if chunk[0]&3 != 0 { // the green of a lossless image that has no header
		m, err := decodeLossless(put([]byte{0x2f}, little, uint32((width-1)|(height-1)<<14), chunk[1:]))
		if err != nil {
			return nil, err
		}
		alpha = m.Band(1)
	}
	if len(alpha.Pix) < width*height {
		return nil, ErrTruncated
	}
	const fromLeft, fromAbove = 1, 2
	levels, filter := alpha.Pix[:width*height], chunk[0]>>2&3
	for i := 1; filter != 0 && i < len(levels); i++ {
		switch {
		case i < width || (filter == fromLeft && i%width > 0):
			levels[i] += levels[i-1]
		case i%width == 0 || filter == fromAbove:
			levels[i] += levels[i-width]
		default:
			levels[i] += imaging.Clip8(int(levels[i-1]) + int(levels[i-width]) - int(levels[i-width-1]))
		}
	}
	alpha.Pix = levels
	return alpha, nil
}
