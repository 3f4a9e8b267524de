// Package show writes tensors as PyTorch prints them.
package show

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
)

// Options are the settings of torch.set_printoptions.
type Options struct {
	Precision int
	// Threshold is the number of elements above which only the edges are shown.
	Threshold float64
	EdgeItems int
	LineWidth int
	// Notation is chosen from the values if it is Automatic.
	Notation Notation
}

// Notation is a way to write floats.
type Notation uint8

// The notations.
const (
	Automatic Notation = iota
	Fixed
	Scientific
)

// Defaults gives the settings that a program starts with.
func Defaults() Options { return Options{Precision: 4, Threshold: 1000, EdgeItems: 3, LineWidth: 80} }

// Tensor writes name(elements, notes...). It adds the notes on size and dtype that the elements do not make plain.
func (o Options) Tensor(name string, view dense.View, defaultDType dense.DType, notes ...string) string {
	indent := len(name) + 1
	implied := []dense.DType{defaultDType}
	var leading []string
	text := "[]"
	if view.Len() > 0 {
		text = o.elements(view, indent)
		implied = append(implied, defaultDType.ToComplex(), dense.Int64, dense.Bool)
	} else if len(view.Sizes) != 1 {
		leading = append(leading, "size=("+strings.Trim(dense.FormatSizes(view.Sizes), "[]")+")")
	}
	if !slices.Contains(implied, view.DType) {
		leading = append(leading, "dtype=torch."+view.DType.String())
	}

	text = name + "(" + text
	column := len(text) - strings.LastIndexByte(text, '\n') + 1
	for _, note := range append(leading, notes...) {
		if column += len(note) + 2; column > o.LineWidth {
			text += ",\n" + strings.Repeat(" ", indent) + note
			column = indent + len(note)
		} else {
			text += ", " + note
		}
	}
	return text + ")"
}

// gap stands for the indexes that a summary leaves out.
const gap = -1

// printer lays out the elements of one view.
type printer struct {
	Options
	view dense.View
	// shown lists, for each dimension, the indexes to print.
	shown           [][]int
	real, imaginary column
}

func (o Options) elements(view dense.View, indent int) string {
	p := &printer{Options: o, view: view}
	for _, size := range view.Sizes {
		p.shown = append(p.shown, o.indexes(size, float64(view.Len()) > o.Threshold))
	}
	p.real, p.imaginary = o.columns(view, p.offsets(nil, 0, view.Offset))
	return p.block(0, view.Offset, indent)
}

func (o Options) indexes(size int, summary bool) []int {
	var indexes []int
	for i := 0; i < size; i++ {
		if summary && size > 2*o.EdgeItems && i == o.EdgeItems {
			indexes, i = append(indexes, gap), size-o.EdgeItems-1
			continue
		}
		indexes = append(indexes, i)
	}
	return indexes
}

func (p *printer) offsets(found []int, dim, offset int) []int {
	if dim == len(p.shown) {
		return append(found, offset)
	}
	for _, i := range p.shown[dim] {
		if i != gap {
			found = p.offsets(found, dim+1, offset+i*p.view.Strides[dim])
		}
	}
	return found
}

func (p *printer) block(dim, offset, indent int) string {
	inner := len(p.shown) - dim - 1
	if inner < 0 {
		return p.element(offset)
	}
	parts := make([]string, len(p.shown[dim]))
	for at, i := range p.shown[dim] {
		switch {
		case i != gap:
			parts[at] = p.block(dim+1, offset+i*p.view.Strides[dim], indent+1)
		case inner == 0 && p.EdgeItems > 0:
			parts[at] = " ..."
		default:
			parts[at] = "..."
		}
	}
	if inner == 0 {
		parts = p.lines(parts, indent)
	}
	return "[" + strings.Join(parts, ","+strings.Repeat("\n", max(inner, 1))+strings.Repeat(" ", indent+1)) + "]"
}

func (p *printer) lines(elements []string, indent int) (lines []string) {
	width := p.real.width + len(", ")
	if p.view.DType.IsComplex() {
		width += p.imaginary.width + len("j")
	}
	for line := range slices.Chunk(elements, max(1, (p.LineWidth-indent)/width)) {
		lines = append(lines, strings.Join(line, ", "))
	}
	return lines
}

func (p *printer) element(offset int) string {
	if p.view.DType.Category() < dense.Floating {
		return p.real.pad(integerText(p.view, offset))
	}
	z := p.view.Complex(offset)
	text := p.real.pad(p.real.text(real(z)))
	if !p.view.DType.IsComplex() {
		return text
	}
	imaginary := p.imaginary.text(imag(z))
	if imaginary[0] != '-' {
		text += "+"
	}
	return text + imaginary + "j"
}
