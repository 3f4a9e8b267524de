package checkpoint

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
)

// maxHeaderBytes is the format's own limit.
const maxHeaderBytes = 100_000_000

const metadataKey = "__metadata__"

var safetensorsNames = map[dense.DType]string{
	dense.Bool: "BOOL", dense.Uint8: "U8", dense.Int8: "I8", dense.Uint16: "U16", dense.Int16: "I16",
	dense.Uint32: "U32", dense.Int32: "I32", dense.Uint64: "U64", dense.Int64: "I64", dense.Float16: "F16",
	dense.BFloat16: "BF16", dense.Float32: "F32", dense.Float64: "F64", dense.Complex64: "C64",
}

// Entry describes one tensor of a safetensors file.
type Entry struct {
	Name  string `json:"-"`
	DType string `json:"dtype"`
	Shape []int  `json:"shape"`
	// Span is the tensor's first byte and the one after its last, counted from the end of the header.
	Span [2]int64 `json:"data_offsets"`
}

func (e Entry) dtype() dense.DType {
	for dtype, name := range safetensorsNames {
		if name == e.DType {
			return dtype
		}
	}
	return dense.NoDType
}

// Safetensors is an open file whose header has been checked.
type Safetensors struct {
	// Entries are in the order of their data.
	Entries []Entry
	// Metadata is nil if the file has none.
	Metadata map[string]string

	source Source
	start  int64
}

// OpenSafetensors reads the header.
func OpenSafetensors(source Source) (*Safetensors, error) {
	header, err := readHeader(source)
	if err != nil {
		return nil, err
	}
	file := &Safetensors{source: source, start: int64(8 + len(header))}
	if err := file.parse(header); err != nil {
		return nil, damaged("the header is not valid: %v", err)
	}
	return file, file.checkSpans()
}

func readHeader(source Source) ([]byte, error) {
	var prefix [8]byte
	if _, err := Require(source, SafetensorsFormat); err != nil {
		return nil, err
	} else if err := source.read(prefix[:], 0); err != nil {
		return nil, err
	}
	switch length := binary.LittleEndian.Uint64(prefix[:]); {
	case length > maxHeaderBytes:
		return nil, damaged("the header would have %d bytes, over the format's limit of %d", length, maxHeaderBytes)
	case int64(length) > source.Size-8:
		return nil, damaged("the file is truncated: it has %d bytes, and its header alone has %d", source.Size, length)
	default:
		header := make([]byte, length)
		return header, source.read(header, 8)
	}
}

func (f *Safetensors) parse(header []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(header, &fields); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		entry := Entry{Name: name}
		var target any = &entry
		if name == metadataKey {
			target = &f.Metadata
		}
		if err := json.Unmarshal(fields[name], target); err != nil {
			return fmt.Errorf("%q: %w", name, err)
		}
		if name == metadataKey {
			continue
		}
		if entry.DType == "" || entry.Shape == nil {
			return fmt.Errorf("%q lacks a dtype or a shape", name)
		}
		f.Entries = append(f.Entries, entry)
	}
	slices.SortStableFunc(f.Entries, func(a, b Entry) int { return slices.Compare(a.Span[:], b.Span[:]) })
	return nil
}

// checkSpans makes sure that the tensors fill the file exactly, with no gap and no overlap.
func (f *Safetensors) checkSpans() error {
	var end int64
	for _, entry := range f.Entries {
		if entry.Span[0] != end || entry.Span[1] < end {
			return damaged("tensor %q has the invalid offsets %v: it should start at %d", entry.Name, entry.Span, end)
		}
		end = entry.Span[1]
		if dtype := entry.dtype(); dtype != dense.NoDType {
			size, err := dense.ByteSize(dtype, entry.Shape)
			if err != nil || int64(size) != end-entry.Span[0] {
				return damaged("tensor %q has %d bytes, which do not fit its dtype %s and shape %s",
					entry.Name, end-entry.Span[0], entry.DType, dense.FormatSizes(entry.Shape))
			}
		}
	}
	switch held := f.source.Size - f.start; {
	case held < end:
		return damaged("the file is truncated: its tensors need %d bytes, and it holds %d", end, held)
	case held > end:
		return damaged("the file has %d bytes after its last tensor", held-end)
	}
	return nil
}

// Read copies one tensor into new memory, which is aligned wherever it lay in the file.
func (f *Safetensors) Read(entry Entry, allocator *dense.Allocator) (dense.View, error) {
	dtype := entry.dtype()
	if dtype == dense.NoDType {
		return dense.View{}, damaged("tensor %q has the dtype %s, which is not implemented", entry.Name, entry.DType)
	}
	view, err := allocator.NewView(dtype, entry.Shape...)
	if err != nil {
		return view, err
	}
	return view, f.source.read(bytesOf(view), f.start+entry.Span[0])
}

// tensors lists the file's contents.
func (f *Safetensors) tensors() []*Tensor {
	tensors := make([]*Tensor, len(f.Entries))
	for i, entry := range f.Entries {
		tensors[i] = &Tensor{
			Name: entry.Name, DType: entry.dtype(), Sizes: entry.Shape, strides: dense.ContiguousStrides(entry.Shape),
			block: f.source.block(f.start+entry.Span[0], entry.Span[1]-entry.Span[0]),
		}
		if entry.dtype() == dense.NoDType {
			tensors[i].Unreadable = entry.DType
		}
	}
	return tensors
}

// bytesOf gives the memory of a contiguous view.
func bytesOf(view dense.View) []byte {
	if view.Len() == 0 {
		return nil
	}
	size := view.DType.Size()
	return view.Storage.Bytes()[view.Offset*size:][:view.Len()*size]
}

// WriteSafetensors writes contiguous views. The widest dtypes come first, so that every tensor is aligned.
func WriteSafetensors(w io.Writer, tensors map[string]dense.View, metadata map[string]string) error {
	names := slices.SortedFunc(maps.Keys(tensors), func(a, b string) int {
		return cmp.Or(tensors[b].DType.Size()-tensors[a].DType.Size(), strings.Compare(a, b))
	})
	header, err := safetensorsHeader(names, tensors, metadata)
	if err == nil {
		_, err = w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...))
	}
	for _, name := range names {
		if err == nil {
			_, err = w.Write(bytesOf(tensors[name]))
		}
	}
	return err
}

func safetensorsHeader(names []string, tensors map[string]dense.View, metadata map[string]string) ([]byte, error) {
	fields := map[string]any{}
	if metadata != nil {
		fields[metadataKey] = metadata
	}
	var end int64
	for _, name := range names {
		view := tensors[name]
		dtype, known := safetensorsNames[view.DType]
		switch {
		case name == metadataKey:
			return nil, diag.Errorf(diag.Value, "a tensor cannot be named %s", metadataKey)
		case !known:
			return nil, diag.Errorf(diag.Value, "safetensors cannot hold %q, whose dtype is %v", name, view.DType)
		case !view.IsContiguous():
			return nil, diag.Errorf(diag.Value,
				"You are trying to save a non contiguous tensor: `%s`. Call `.contiguous()` on it first.", name)
		}
		start := end
		end += int64(len(bytesOf(view)))
		fields[name] = Entry{DType: dtype, Shape: append([]int{}, view.Sizes...), Span: [2]int64{start, end}}
	}
	header, err := json.Marshal(fields)
	return append(header, strings.Repeat(" ", -len(header)&7)...), err
}
