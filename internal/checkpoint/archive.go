package checkpoint

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
)

// archive is the zip format: data.pkl, and a record data/KEY for each storage, all in one folder.
type archive struct {
	records map[string]*zip.File
	pickle  []byte
	// folder holds the storage, and names the pickle. It is "data" but for the constants of TorchScript.
	folder    string
	size      int64
	allocator *dense.Allocator
}

const (
	pickleRecord = "data.pkl"
	// maxInflation is the most that deflate can pack into one byte.
	maxInflation = 1032
)

// zipRecords gives the files of an archive by their names inside its one folder.
func zipRecords(source Source) (map[string]*zip.File, error) {
	reader, err := zip.NewReader(source, source.Size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, damaged("the zip archive is truncated: its %d bytes do not end with a valid directory", source.Size)
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked
		return nil, damaged("the zip archive is damaged or truncated: %v", err)
	}

	records := map[string]*zip.File{}
	for _, file := range reader.File {
		records[file.Name[strings.IndexByte(file.Name, '/')+1:]] = file
	}
	return records, nil
}

func openArchive(source Source, allocator *dense.Allocator) (Saved, error) {
	a, err := openRecords(source, allocator)
	if err != nil {
		return nil, err
	}
	return a.saved("data")
}

func openRecords(source Source, allocator *dense.Allocator) (*archive, error) {
	records, err := zipRecords(source)
	if err != nil {
		return nil, err
	}
	a := &archive{records: records, size: source.Size, allocator: allocator}
	if order, err := a.read("byteorder"); err == nil && string(order.Bytes()) != "little" {
		return nil, damaged("the file was saved on a big-endian machine, and swapping bytes is not implemented")
	}
	return a, nil
}

func (a *archive) saved(folder string) (Saved, error) {
	pickled, err := a.read(folder + ".pkl")
	if err != nil {
		return nil, err
	}
	saved := *a
	saved.folder, saved.pickle = folder, pickled.Bytes()
	return &saved, nil
}

func (a *archive) Pickle() []byte         { return a.pickle }
func (a *archive) Finish() (int64, error) { return a.size, nil }

func (a *archive) Storage(key string, dtype dense.DType, count int) (*dense.Storage, error) {
	found, err := a.storage(key, dtype, count)
	if err != nil {
		return nil, err
	}
	return found.load(context.Background(), a.allocator)
}

func (a *archive) locate(storages map[string]*storageRef) (err error) {
	for key, ref := range storages {
		if ref.block, err = a.storage(key, ref.dtype, ref.count); err != nil {
			return err
		}
	}
	return nil
}

func (a *archive) storage(key string, dtype dense.DType, count int) (*block, error) {
	size, err := dense.ByteSize(dtype, []int{count})
	name := a.folder + "/" + key
	if record := a.records[name]; record != nil && (err != nil || record.UncompressedSize64 != uint64(size)) {
		return nil, damaged("record %s has %d bytes, not the %d elements of %v that it should",
			name, record.UncompressedSize64, count, dtype)
	}
	return a.block(name)
}

func (a *archive) read(name string) (*dense.Storage, error) {
	found, err := a.block(name)
	if err != nil {
		return nil, err
	}
	return found.load(context.Background(), a.allocator)
}

func (a *archive) block(name string) (*block, error) {
	record := a.records[name]
	if record == nil {
		return nil, damaged("the zip archive is not whole: it has no record %s", name)
	}
	open, limit := record.OpenRaw, record.CompressedSize64
	if record.Method != zip.Store {
		open, limit = func() (io.Reader, error) { return record.Open() }, limit*maxInflation
	}
	if record.CompressedSize64 > uint64(a.size) || record.UncompressedSize64 > limit {
		return nil, damaged("record %s claims %d bytes, more than the file holds", name, record.UncompressedSize64)
	}
	return &block{label: "record " + name, size: int64(record.UncompressedSize64), open: open, crc: record.CRC32}, nil
}

// WriteArchive writes the zip format.
func WriteArchive(w io.Writer, pickled []byte, blobs []Blob) error {
	out := &archiveWriter{Writer: w}
	out.zip = zip.NewWriter(out)
	out.add(pickleRecord, pickled)
	out.add("byteorder", []byte("little"))
	for key, blob := range blobs {
		out.add("data/"+strconv.Itoa(key), blob.Data)
	}
	out.add("version", []byte("3\n"))
	return cmp.Or(out.err, out.zip.Close())
}

// archiveWriter counts what it writes, to start each record where a reader can map it into memory.
type archiveWriter struct {
	io.Writer
	zip     *zip.Writer
	written int
	err     error
}

func (w *archiveWriter) Write(data []byte) (int, error) {
	w.written += len(data)
	return w.Writer.Write(data)
}

func (w *archiveWriter) add(name string, data []byte) {
	const alignment, headerBytes, paddingField = 64, 30, "FB"
	if w.err = cmp.Or(w.err, w.zip.Flush()); w.err != nil {
		return
	}
	name = "archive/" + name
	padding := -(w.written + headerBytes + len(name) + len(paddingField) + 2) & (alignment - 1)
	extra := binary.LittleEndian.AppendUint16([]byte(paddingField), uint16(padding))

	var record io.Writer
	record, w.err = w.zip.CreateRaw(&zip.FileHeader{
		Name: name, Method: zip.Store, CRC32: crc32.ChecksumIEEE(data), Extra: append(extra, make([]byte, padding)...),
		CompressedSize64: uint64(len(data)), UncompressedSize64: uint64(len(data)),
	})
	if w.err == nil {
		_, w.err = record.Write(data)
	}
}
