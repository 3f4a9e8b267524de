package checkpoint

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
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
