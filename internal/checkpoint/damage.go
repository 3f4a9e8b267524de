// Package checkpoint reads and writes files of tensors: safetensors, and both of torch.save's formats.
//
// Files come from anywhere, so every size that one claims is checked against its length before memory is taken.
// Damage is reported as a diag.Error of kind Runtime that names the cause.
package checkpoint

import (
	"errors"
	"io"
	"strings"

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
		return damaged("the file is cut short: it ends at byte %d", offset+int64(n))
	}
	return err
}

// opening gives the first bytes of the file.
func (s Source) opening() (string, error) {
	data := make([]byte, min(s.Size, 64))
	err := s.read(data, 0)
	return string(data), err
}

const zipSignature = "PK\x03\x04"

// lookalikes are the files that people get in place of weights.
var lookalikes = []struct{ prefix, description string }{
	{"version https://git-lfs", "a Git LFS pointer: fetch the real file with 'git lfs pull'"},
	{"/annex/objects/", "a git-annex pointer: fetch the real file with 'git annex get'"},
	{"<!DOCTYPE", "a web page: the download probably failed"},
	{"<!doctype", "a web page: the download probably failed"},
	{"<html", "a web page: the download probably failed"},
	{"\x1f\x8b\x08", "compressed with gzip: unpack it first"},
	{"GGUF", "in the GGUF format"},
}

// refuseLookalike says what a file is, if it is plainly not weights.
func refuseLookalike(opening string) error {
	if opening == "" {
		return damaged("the file is empty")
	}
	text := strings.TrimLeft(strings.TrimPrefix(opening, "\ufeff"), " \t\r\n")
	for _, kind := range lookalikes {
		if strings.HasPrefix(text, kind.prefix) {
			return damaged("the file is %s", kind.description)
		}
	}
	return nil
}
