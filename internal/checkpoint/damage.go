// Package checkpoint reads and writes files of tensors: safetensors, and both of torch.save's formats.
// OpenWeights reads any of them, or a folder of shards, without an interpreter.
//
// Files come from anywhere, so every size that one claims is checked against its length before memory is taken.
// Damage is reported as a diag.Error of kind Runtime that names the cause.
package checkpoint

import (
	"errors"
	"io"

	"github.com/magneto/magneto/internal/diag"
)

// Source is a file to read.
type Source struct {
	io.ReaderAt
	Size int64
}

func damaged(format string, args ...any) error { return diag.Errorf(diag.Runtime, format, args...) }

// read fills data from an offset.
func (s Source) read(data []byte, offset int64) error {
	n, err := s.ReadAt(data, offset)
	switch {
	case n == len(data):
		return nil
	case errors.Is(err, io.EOF):
		return damaged("the file is truncated: it ends at byte %d", offset+int64(n))
	}
	return err
}
