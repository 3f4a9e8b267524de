package imaging

import (
	"errors"
	"image"
)

// Bounds is the rectangle that covers the image.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }

// Crop returns a part of the image. What lies outside it is zero.
func (m *Image) Crop(part image.Rectangle) (*Image, error) {
	if err := CheckSize(part.Dx(), part.Dy()); err != nil {
		return nil, err
	}
	out := m.sized(part.Dx(), part.Dy())
	return out, out.Paste(m, part.Min.Mul(-1), nil)
}

// Turn is a way to flip an image or turn it by right angles, anticlockwise. The numbers are Pillow's.
type Turn int

// The turns.
const (
	FlipLeftRight Turn = iota
	FlipTopBottom
	Rotate90
	Rotate180
	Rotate270
	Transpose
	Transverse
)

// turns say whether rows become columns, and whether the source is read from its right and from its bottom.
var turns = [...]struct{ swap, fromRight, fromBottom bool }{
	FlipLeftRight: {false, true, false},
	FlipTopBottom: {false, false, true},
	Rotate90:      {true, true, false},
	Rotate180:     {false, true, true},
	Rotate270:     {true, false, true},
	Transpose:     {true, false, false},
	Transverse:    {true, true, true},
}

// Turn flips or turns the image.
func (m *Image) Turn(turn Turn) (*Image, error) {
	if turn < 0 || int(turn) >= len(turns) {
		return nil, errors.New("No such transpose operation")
	}
	return m.turn(turn), nil
}

func (m *Image) turn(turn Turn) *Image {
	size := m.Mode.PixelSize()
	start, across, down := 0, size, size*m.Width
	if turns[turn].fromRight {
		start, across = start+across*(m.Width-1), -across
	}
	if turns[turn].fromBottom {
		start, down = start+down*(m.Height-1), -down
	}
	out := m.sized(m.Width, m.Height)
	if turns[turn].swap {
		out.Width, out.Height, across, down = m.Height, m.Width, down, across
	}
	for y := range out.Height {
		row := out.Row(y)
		for offset := range size {
			from := start + y*down + offset
			for to := offset; to < len(row); to += size {
				row[to] = m.Pix[from]
				from += across
			}
		}
	}
	return out
}

// Upright undoes an EXIF orientation. For one that is already upright or unknown, it returns the image itself.
func (m *Image) Upright(orientation int) *Image {
	if orientation < 2 || orientation > 8 {
		return m
	}
	return m.turn([]Turn{FlipLeftRight, Rotate180, FlipTopBottom, Transpose, Rotate270, Transverse, Rotate90}[orientation-2])
}
