package jpeg

import (
	"errors"
	"fmt"

	"github.com/magneto/magneto/internal/imaging"
)

// plane is one component's samples, which may be fewer than the image's pixels.
type plane struct {
	samples               []byte
	stride, width, height int
	across, down          int  // pixels to a sample
	smooth                bool // interpolates, and does not just repeat
	line                  []byte
}

// render turns the coefficients into pixels.
func (d *decoder) render(options Options) (*imaging.Image, error) {
	side := 8
	if options.Shrink == 2 || options.Shrink == 4 || options.Shrink == 8 {
		side /= options.Shrink
	}
	mode, lumaChroma := d.Mode, d.hasLumaChroma() && !options.RGB
	if options.Grey && mode == imaging.RGB && lumaChroma {
		mode, lumaChroma = imaging.Grey, false
	}
	out, err := imaging.New(mode, divideUp(d.Width*side, 8), divideUp(d.Height*side, 8))
	if err != nil {
		return nil, err
	}
	planes, lines := make([]*plane, mode.Bands()), make([][]byte, mode.Bands())
	for i := range planes {
		if planes[i], err = d.newPlane(&d.components[i], side); err != nil {
			return nil, err
		}
	}
	for y := range out.Height {
		for i, p := range planes {
			lines[i] = p.upsample(y)[:out.Width]
		}
		interleave(out.Row(y), lines, lumaChroma)
	}
	return out, nil
}

// hasLumaChroma guesses whether the first three components are YCbCr, as files do not always say.
func (d *decoder) hasLumaChroma() bool {
	switch c := d.components; {
	case len(c) != 3:
		return len(c) == 4 && d.transform > 0
	case d.jfif:
		return true
	case d.transform >= 0:
		return d.transform != 0
	default:
		return c[0].id != 'R' || c[1].id != 'G' || c[2].id != 'B'
	}
}

func (d *decoder) newPlane(c *component, smallest int) (*plane, error) {
	if d.across%c.across != 0 || d.down%c.down != 0 {
		return nil, fmt.Errorf("%w: JPEG with fractional sampling", errors.ErrUnsupported)
	}
	p := &plane{across: d.across / c.across, down: d.down / c.down}
	side := smallest
	for side < 8 && p.across%2 == 0 && p.down%2 == 0 { // a larger transform does the upsampling better
		side, p.across, p.down = 2*side, p.across/2, p.down/2
	}
	p.stride = c.columns * side
	p.width, p.height = divideUp(d.Width*c.across*side, 8*d.across), divideUp(d.Height*c.down*side, 8*d.down)
	p.smooth = smallest > 1 && p.down <= 2 && (p.across == 1 || (p.across == 2 && p.width > 2))
	p.samples, p.line = make([]byte, len(c.blocks)*side*side), make([]byte, p.width*p.across)
	if c.quant == nil {
		c.quant = new([64]int32)
	}
	for i := range c.blocks {
		inverse(p.samples[(i/c.columns*p.stride+i%c.columns)*side:], p.stride, side, &c.blocks[i], c.quant)
	}
	return p, nil
}

func (p *plane) row(y int) []byte { return p.samples[min(max(y, 0), p.height-1)*p.stride:][:p.width] }

// upsample gives one row of pixels. Smoothing weighs the nearer sample by three and the farther by one, and rounds
// up and down in turn.
func (p *plane) upsample(y int) []byte {
	near, last := p.row(y/p.down), p.width-1
	far := p.row(y/2 - 1 + 2*(y&1))
	switch {
	case p.across == 1 && (p.down == 1 || !p.smooth):
		return near
	case !p.smooth:
		for x := range p.line {
			p.line[x] = near[x/p.across]
		}
	case p.across == 1:
		for x, sample := range near {
			p.line[x] = uint8((3*int(sample) + int(far[x]) + 1 + y&1) >> 2)
		}
	default:
		leftBias, rightBias := 8, 7
		if p.down == 1 {
			far, leftBias, rightBias = near, 4, 8
		}
		here := 3*int(near[0]) + int(far[0])
		before := here
		for x := range near {
			next := min(x+1, last)
			after := 3*int(near[next]) + int(far[next])
			p.line[2*x], p.line[2*x+1] = uint8((3*here+before+leftBias)>>4), uint8((3*here+after+rightBias)>>4)
			before, here = here, after
		}
	}
	return p.line
}

// interleave makes a row of pixels. Inks are stored inverted, as Photoshop has it, and YCbCr inverts them once more.
func interleave(row []byte, lines [][]byte, lumaChroma bool) {
	bands, converted := len(lines), 0
	if lumaChroma {
		converted = 3
		blues, reds := lines[1][:len(lines[0])], lines[2][:len(lines[0])]
		for x, sample := range lines[0] {
			luma, blue, red := int32(sample)<<16+1<<15, int32(blues[x])-128, int32(reds[x])-128
			pixel := row[x*bands : x*bands+3]
			pixel[0] = imaging.Clip8((luma + 91881*red) >> 16)
			pixel[1] = imaging.Clip8((luma - 22554*blue - 46802*red) >> 16)
			pixel[2] = imaging.Clip8((luma + 116130*blue) >> 16)
		}
	}
	invert := uint8(255 * (bands / 4))
	for band := converted; band < bands; band++ {
		for x, sample := range lines[band] {
			row[x*bands+band] = sample ^ invert
		}
	}
}
