package codec

import (
	"bytes"
	"encoding/binary"
)

// exifPrefix comes before the TIFF structure of EXIF data.
const exifPrefix = "Exif\x00\x00"

// Field is one entry of a directory: values of one of TIFF's types, as they are stored.
type Field struct {
	Type int
	Data []byte
}

// Directory is a table of TIFF's, which is also the form of EXIF data.
type Directory struct {
	Order  binary.ByteOrder
	Fields map[int]Field
	next   int // the offset of another directory, or zero
	size   int // in bytes, without the values that lie outside it
}

const (
	shortType = 3
	longType  = 4
)

// typeSizes are the bytes in a value of each type.
var typeSizes = [...]int{1: 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4}

// ReadDirectory reads the directory at an offset, or the first for zero. It leaves out fields that are damaged.
func ReadDirectory(data []byte, offset int) (*Directory, error) {
	d := &Directory{Order: little, Fields: map[int]Field{}}
	if bytes.HasPrefix(data, []byte("MM")) {
		d.Order = big
	}
	at := func(offset int) *cursor {
		c := &cursor{rest: data, order: d.Order}
		c.take(offset)
		return c
	}
	if offset == 0 {
		offset = at(4).u32()
	}
	c := at(offset)
	count := c.u16()
	if c.short || offset < 8 {
		return nil, damaged("TIFF", "a directory is outside it")
	}
	for range min(count, len(c.rest)/12) {
		tag, kind, values := c.u16(), c.u16(), c.u32()
		source := &cursor{rest: c.take(4), order: d.Order}
		if kind == 0 || kind >= len(typeSizes) || values == 0 {
			continue
		}
		size := values * typeSizes[kind]
		if size > 4 {
			source = at(source.u32())
		}
		if field := (Field{kind, source.take(size)}); !source.short {
			d.Fields[tag] = field
		}
	}
	d.next, d.size = c.u32(), 6+12*count
	return d, nil
}

func (d *Directory) numbers(tag int) (all []int) {
	field := d.Fields[tag]
	c := &cursor{rest: field.Data, order: d.Order}
	read := map[int]func() int{1: c.u8, 2: c.u16, 4: c.u32}[typeSizes[field.Type]]
	for read != nil && len(c.rest) > 0 {
		all = append(all, read())
	}
	return all
}

func (d *Directory) number(tag, otherwise int) int {
	if all := d.numbers(tag); len(all) > 0 {
		return all[0]
	}
	return otherwise
}
