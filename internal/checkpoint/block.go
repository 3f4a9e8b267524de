package checkpoint

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/magneto/magneto/internal/dense"
)

// block is a run of bytes that the file is known to have room for.
type block struct {
	label string
	size  int64
	open  func() (io.Reader, error)
	// crc is zero where there is none. PyTorch can be told to leave it so.
	crc uint32
}

func (s Source) block(offset, size int64) *block {
	open := func() (io.Reader, error) { return io.NewSectionReader(s, offset, size), nil }
	return &block{label: fmt.Sprintf("the data at byte %d", offset), size: size, open: open}
}

// load copies the block into new memory.
func (b *block) load(ctx context.Context, allocator *dense.Allocator) (*dense.Storage, error) {
	storage, err := allocator.New(int(b.size))
	if err != nil {
		return nil, err
	}
	return storage, b.fill(ctx, storage)
}

func (b *block) fill(ctx context.Context, storage *dense.Storage) error {
	const step = 1 << 20 // stays in cache for the checksum, and lets a cancellation be noticed soon
	defer storage.Touch()

	var crc uint32
	contents, err := b.open()
	for rest := storage.Bytes(); len(rest) > 0 && err == nil; {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		part := rest[:min(step, len(rest))]
		if _, err = io.ReadFull(contents, part); b.crc != 0 {
			crc = crc32.Update(crc, crc32.IEEETable, part)
		}
		rest = rest[len(part):]
	}

	switch {
	case err == io.EOF || err == io.ErrUnexpectedEOF: //nolint:errorlint // ReadFull gives them bare
		return damaged("the file is truncated: it ends inside %s", b.label)
	case err != nil:
		return damaged("%s cannot be read: %v", b.label, err)
	case crc != b.crc:
		return damaged("%s is damaged: its checksum is wrong", b.label)
	}
	return nil
}
