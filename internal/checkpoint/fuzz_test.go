package checkpoint

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

func FuzzSafetensors(f *testing.F) {
	f.Add([]byte(`{"__metadata__":{"k":"v"},"a":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]}}`), make([]byte, 8))
	f.Fuzz(func(t *testing.T, header, body []byte) {
		data := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, body)
		file, err := OpenSafetensors(Source{bytes.NewReader(data), int64(len(data))})
		if err != nil {
			return
		}
		for _, entry := range file.Entries {
			if entry.Span[0] < 0 || entry.Span[0] > entry.Span[1] || entry.Span[1] > int64(len(body)) {
				t.Errorf("accepted %v in %d bytes", entry, len(body))
			}
		}
	})
}

// FuzzWeights reads any bytes as a file. It also wraps them as the pickle of each format, to get past the checksum.
func FuzzWeights(f *testing.F) {
	f.Add(saved(f, "zip", lightning))
	f.Add(saved(f, "legacy", lightning))
	f.Add(pickleOf(func(p *pickle.Writer) { write(p, lightning) }))
	f.Add([]byte(`{"weight_map": {"a": "file"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		readAll(t, data)
		for _, wrap := range formats {
			var file bytes.Buffer
			if err := wrap(&file, data, []Blob{{floatBytes(twelve), dense.Float32}}); err != nil {
				t.Fatal(err)
			}
			readAll(t, file.Bytes())
		}
	})
}

func readAll(t *testing.T, file []byte) {
	w, err := openBytes(file)
	if err != nil {
		return
	}
	_, _ = w.Match([]Slot{{Name: "scalar"}, {Name: "parameter", Sizes: []int{2}}})

	views, _ := w.Read(t.Context(), w.Tensors, new(dense.Allocator))
	for _, view := range views {
		if view.Storage.Len() > len(file)*maxInflation {
			t.Errorf("%d bytes were allocated for a file of %d", view.Storage.Len(), len(file))
		}
		last := view.Offset
		for i, size := range view.Sizes {
			last += (size - 1) * view.Strides[i]
		}
		if view.Len() > 0 && (last+1)*view.DType.Size() > view.Storage.Len() {
			t.Errorf("a view reaches element %d of %d bytes", last, view.Storage.Len())
		}
	}
}
