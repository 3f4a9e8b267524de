// Package npy reads and writes the header of NumPy's .npy files.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Magic begins every file. The version follows it, in two bytes.
const Magic = "\x93NUMPY"

// The limits on a header, which NumPy has too.
const (
	MaxLength = 10000
	MaxRank   = 64
)

// ErrStructured is the error for a file of records.
var ErrStructured = errors.New("an array with a structured dtype")

// Header describes the elements that follow it.
type Header struct {
	// Descr is the dtype, such as "<f4".
	Descr   string
	Fortran bool
	Shape   []int
}

// Count gives the number of elements, which Read has checked not to overflow.
func (h Header) Count() int {
	count := 1
	for _, size := range h.Shape {
		count *= size
	}
	return count
}

// Bytes gives the header as NumPy writes it: with room for one size to grow, and padded so that the data is aligned.
func (h Header) Bytes() []byte {
	const alignment, growth = 64, 21
	sizes := make([]string, len(h.Shape))
	for i, size := range h.Shape {
		sizes[i] = strconv.Itoa(size)
	}
	shape, order, room := strings.Join(sizes, ", "), "False", 0
	if len(sizes) == 1 {
		shape += ","
	}
	if len(sizes) > 0 {
		room = growth - len(sizes[0])
	}
	if h.Fortran {
		order = "True"
		if len(sizes) > 0 {
			room = growth - len(sizes[len(sizes)-1])
		}
	}

	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }%*s", h.Descr, order, shape, room, "")
	text += strings.Repeat(" ", alignment-(len(Magic)+4+len(text)+1)%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(text))), text...)
}

// Read consumes a header, and no more.
func Read(r io.Reader) (Header, error) {
	start, err := readExactly(r, len(Magic)+2)
	if err != nil {
		return Header{}, err
	}
	if string(start[:len(Magic)]) != Magic {
		return Header{}, errors.New("the magic string is not correct: this is not a .npy file")
	}
	major, minor := start[len(Magic)], start[len(Magic)+1]
	if major < 1 || major > 3 || minor != 0 {
		return Header{}, fmt.Errorf("we only support format version (1,0), (2,0), and (3,0), not (%d, %d)", major, minor)
	}

	field, err := readExactly(r, 2*min(int(major), 2))
	if err != nil {
		return Header{}, err
	}
	length := binary.LittleEndian.Uint32(append(field, 0, 0))
	if length > MaxLength {
		return Header{}, fmt.Errorf("the header of %d bytes is past the limit of %d", length, MaxLength)
	}
	text, err := readExactly(r, int(length))
	if err != nil {
		return Header{}, err
	}
	return parse(string(text))
}

func readExactly(r io.Reader, count int) ([]byte, error) {
	data := make([]byte, count)
	got, err := io.ReadFull(r, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("EOF: reading array header, expected %d bytes got %d", count, got)
	}
	return data, err
}

// parser goes through the literal of a Python dict. Its first failure sticks.
type parser struct {
	rest   string
	failed bool
}

func (p *parser) take(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\r\n"), token)
	return found
}

func (p *parser) expect(token string) { p.failed = !p.take(token) || p.failed }

func (p *parser) text() (text string) {
	quote := "'"
	if !p.take(quote) {
		quote = `"`
		p.expect(quote)
	}
	text, p.rest, _ = strings.Cut(p.rest, quote)
	p.failed = p.failed || strings.ContainsAny(text, `'"\`)
	return text
}

// items reads a list with commas, up to its closing bracket.
func (p *parser) items(closing string, item func()) {
	for !p.failed && !p.take(closing) {
		if item(); !p.take(",") {
			p.expect(closing)
			return
		}
	}
}

func (p *parser) size() int {
	p.take("")
	rest := strings.TrimLeft(p.rest, "0123456789")
	size, err := strconv.Atoi(p.rest[:len(p.rest)-len(rest)])
	p.rest, p.failed = strings.TrimPrefix(rest, "L"), p.failed || err != nil // Python 2 marks long integers
	return size
}

func parse(text string) (h Header, err error) {
	p, seen := parser{rest: text}, map[string]bool{}
	p.expect("{")
	p.items("}", func() {
		key := p.text()
		p.expect(":")
		switch seen[key] = true; key {
		case "descr":
			if p.take("[") {
				err = ErrStructured
			}
			h.Descr = p.text()
		case "fortran_order":
			if h.Fortran = p.take("True"); !h.Fortran {
				p.expect("False")
			}
		case "shape":
			h.Shape = nil
			p.expect("(")
			p.items(")", func() { h.Shape = append(h.Shape, p.size()) })
		default:
			p.failed = true
		}
	})
	if err != nil {
		return Header{}, err
	}
	if p.take(""); p.failed || p.rest != "" || len(seen) != 3 {
		return Header{}, fmt.Errorf("Cannot parse header: %.200q", text)
	}
	return h, h.check()
}

func (h Header) check() error {
	if len(h.Shape) > MaxRank {
		return fmt.Errorf("the array has %d dimensions, past the limit of %d", len(h.Shape), MaxRank)
	}
	count := 1
	for _, size := range h.Shape {
		if count > math.MaxInt/max(size, 1) {
			return fmt.Errorf("the shape %v has too many elements", h.Shape)
		}
		count *= max(size, 1)
	}
	return nil
}
