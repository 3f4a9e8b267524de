package checkpoint

import (
	"maps"
	"slices"

	"github.com/magneto/magneto/internal/dense"
)

// Model is an open file that holds a program with its weights: a .pt2 archive or a TorchScript archive.
type Model struct {
	Format  Format
	archive *archive
	names   []string
}

// OpenModel opens a file of one of the wanted formats, which are ExportedFormat and TorchScriptFormat.
func OpenModel(source Source, allocator *dense.Allocator, wanted ...Format) (*Model, error) {
	format, err := Require(source, wanted...)
	if err != nil {
		return nil, err
	}
	a, err := openRecords(source, allocator)
	if err != nil {
		return nil, err
	}
	return &Model{format, a, slices.Sorted(maps.Keys(a.records))}, nil
}

// Names lists the records, in order.
func (m *Model) Names() []string { return m.names }

// Storage reads a record into memory for tensors.
func (m *Model) Storage(name string) (*dense.Storage, error) { return m.archive.read(name) }

// Bytes reads a record.
func (m *Model) Bytes(name string) ([]byte, error) {
	storage, err := m.archive.read(name)
	if err != nil {
		return nil, err
	}
	return storage.Bytes(), nil
}

// Saved gives the pickle NAME.pkl of a TorchScript archive, whose storage is in the folder NAME.
func (m *Model) Saved(name string) (Saved, error) { return m.archive.saved(name) }
