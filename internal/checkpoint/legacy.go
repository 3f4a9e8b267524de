package checkpoint

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"math/big"
	"strconv"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

// legacy is the format before PyTorch 1.6. It is five pickles (a magic number, a version, facts about the machine,
// the object, and the keys of its storage) and then each storage after its number of elements.
type legacy struct {
	source    Source
	allocator *dense.Allocator
	pickle    []byte
	keys      []any
	// start is where the first storage begins, and unclaimed how many bytes after it no storage has asked for.
	start, unclaimed int64
	wanted           map[string]*storageRef
	storages         map[string]*dense.Storage
}

const (
	legacyMagic   = "119547037146038801333356"
	legacyVersion = 1001
)

func openLegacy(source Source, allocator *dense.Allocator) (Saved, error) {
	section := io.NewSectionReader(source, 0, source.Size)
	reader := bufio.NewReader(section)
	var values [5]any
	var ends [5]int64
	for i := range values {
		var err error
		values[i], err = pickle.Parse(reader)
		if err != nil {
			return nil, damaged("the file is damaged or truncated: %v", err)
		}
		position, _ := section.Seek(0, io.SeekCurrent) // staying in place cannot fail
		ends[i] = position - int64(reader.Buffered())
	}
	keys, ok := values[4].(*pickle.Node)
	if magic, _ := values[0].(*big.Int); !ok || magic.String() != legacyMagic || values[1] != any(int64(legacyVersion)) {
		return nil, damaged("the file is damaged: its version or its list of storage is not valid")
	}

	l := &legacy{
		source: source, allocator: allocator, pickle: make([]byte, ends[3]-ends[2]), keys: keys.Items,
		start: ends[4], unclaimed: source.Size - ends[4],
		wanted: map[string]*storageRef{}, storages: map[string]*dense.Storage{},
	}
	return l, source.read(l.pickle, ends[2])
}

func (l *legacy) Pickle() []byte { return l.pickle }

// Storage can only set memory aside: where a storage lies depends on the dtypes of all those before it.
func (l *legacy) Storage(key string, dtype dense.DType, count int) (*dense.Storage, error) {
	size, err := dense.ByteSize(dtype, []int{count})
	if l.unclaimed -= int64(size); err != nil || l.unclaimed < 0 {
		return nil, damaged("the file is truncated: it has no room for %d elements of %v", count, dtype)
	}
	storage, err := l.allocator.New(size)
	l.wanted[key], l.storages[key] = &storageRef{dtype: dtype, count: count}, storage
	return storage, err
}

func (l *legacy) Finish() (int64, error) {
	end, err := l.lay(l.wanted)
	if err != nil {
		return 0, err
	}
	for key, ref := range l.wanted {
		if err := ref.block.fill(context.Background(), l.storages[key]); err != nil {
			return 0, err
		}
	}
	return end, nil
}

func (l *legacy) locate(storages map[string]*storageRef) error {
	_, err := l.lay(storages)
	return err
}

// lay gives each storage its place in the file, and returns the offset after the last.
func (l *legacy) lay(storages map[string]*storageRef) (int64, error) {
	offset := l.start
	for _, item := range l.keys {
		key := keyText(item)
		ref := storages[key]
		if ref == nil || ref.block != nil {
			return 0, damaged("the file is damaged: nothing uses its storage %q", key)
		}

		var count [8]byte
		if err := l.source.read(count[:], offset); err != nil {
			return 0, err
		}
		size, err := dense.ByteSize(ref.dtype, []int{ref.count})
		if err != nil || binary.LittleEndian.Uint64(count[:]) != uint64(ref.count) {
			return 0, damaged("the file is damaged: storage %q does not have %d elements", key, ref.count)
		}
		if offset += 8; int64(size) > l.source.Size-offset {
			return 0, damaged("the file is truncated: it has no room for %d elements of %v", ref.count, ref.dtype)
		}
		ref.block = l.source.block(offset, int64(size))
		offset += int64(size)
	}
	if lacking := len(storages) - len(l.keys); lacking > 0 {
		return 0, damaged("the file is damaged: it lacks the data of %d of its tensors", lacking)
	}
	return offset, nil
}

func keyText(item any) string {
	if old, ok := item.(pickle.OldString); ok {
		return string(old)
	}
	key, _ := item.(string)
	return key
}

// WriteLegacy writes the format before PyTorch 1.6.
func WriteLegacy(w io.Writer, pickled []byte, blobs []Blob) error {
	magic, _ := new(big.Int).SetString(legacyMagic, 10)
	parts := [][]byte{
		pickleOf(func(p *pickle.Writer) { p.BigInt(magic) }),
		pickleOf(func(p *pickle.Writer) { p.Int(legacyVersion) }),
		pickleOf(func(p *pickle.Writer) {
			p.Op(pickle.EmptyDict, pickle.Mark)
			p.String("little_endian")
			p.Op(pickle.True, pickle.SetItems)
		}),
		pickled,
		pickleOf(func(p *pickle.Writer) {
			p.Op(pickle.EmptyList, pickle.Mark)
			for key := range blobs {
				p.String(strconv.Itoa(key))
			}
			p.Op(pickle.Appends)
		}),
	}
	for _, blob := range blobs {
		count := len(blob.Data) / blob.DType.Size()
		parts = append(parts, binary.LittleEndian.AppendUint64(nil, uint64(count)), blob.Data)
	}
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func pickleOf(write func(p *pickle.Writer)) []byte {
	p := pickle.NewWriter(pickle.LowestBinary)
	write(p)
	return p.Finish()
}
