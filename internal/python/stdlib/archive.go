package stdlib

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

// archiveModule reads and writes the headers of zip and tar files. A malformed archive is a ValueError.
var archiveModule = &object.ModuleDef{Name: "_archive", Members: members{
	"list_zip":  object.Func2(listZip),
	"list_tar":  object.Func1(listTar),
	"write_zip": object.Func1(writeZip),
	"write_tar": object.Func1(writeTar),
}}

// guestFile lets Go read a Python file object.
type guestFile struct {
	t    *thread
	file value
}

func (f guestFile) Read(p []byte) (int, error) {
	data, err := callExpecting[object.Bytes](f.t, f.file, "read", object.Int(len(p)))
	if err == nil && data == "" && len(p) > 0 {
		err = io.EOF
	}
	return copy(p, data), err
}

func (f guestFile) Seek(offset int64, whence int) (int64, error) {
	position, err := callExpecting[object.Int](f.t, f.file, "seek", object.Int(offset), object.Int(whence))
	return int64(position), err
}

func (f guestFile) ReadAt(p []byte, offset int64) (int, error) {
	if _, err := f.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	return io.ReadFull(f, p)
}

func malformed(err error) error {
	if _, raised := errors.AsType[*object.Exception](err); raised || err == nil {
		return err
	}
	return object.ValueError.Errorf("%v", err)
}

func record(name string, numbers ...int64) []value {
	fields := []value{host.Text(name)}
	for _, n := range numbers {
		fields = append(fields, object.Int(n))
	}
	return fields
}

// listZip gives (name, offset, size, packed size, method, CRC, attributes, time, flags) for each member.
func listZip(t *thread, file, length value) (value, error) {
	size, _ := object.AsInt(length)
	archive, err := zip.NewReader(guestFile{t, file}, size)
	if err != nil {
		return nil, malformed(err)
	}
	entries := object.NewList(t, nil)
	for _, f := range archive.File {
		offset, err := f.DataOffset()
		if err != nil {
			return nil, malformed(err)
		}
		_, zone := f.Modified.Zone()
		entries.Append(t, object.NewTuple(record(f.Name, offset, int64(f.UncompressedSize64), int64(f.CompressedSize64),
			int64(f.Method), int64(f.CRC32), int64(f.ExternalAttrs), f.Modified.Unix()+int64(zone), int64(f.Flags))...))
	}
	return entries, nil
}

// listTar gives (name, offset, size, type, mode, time, link) for each member.
func listTar(t *thread, file value) (value, error) {
	source := guestFile{t, file}
	archive, entries := tar.NewReader(source), object.NewList(t, nil)
	for {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, malformed(err)
		}
		offset, err := source.Seek(0, io.SeekCurrent)
		if err != nil {
			return nil, err
		}
		fields := record(h.Name, offset, h.Size, int64(h.Typeflag), h.Mode, h.ModTime.Unix())
		entries.Append(t, object.NewTuple(append(fields, host.Text(h.Linkname))...))
	}
}

// A member is what Python passes for writing: (name, data, method or type, mode, time, link).
type member struct {
	name, link string
	data       []byte
	kind, mode int
	modified   time.Time
}

func eachMember(t *thread, entries value, write func(m member) error) error {
	return object.Each(t, entries, func(entry value) error {
		var m member
		var seconds int64
		fields, err := object.Collect(t, entry)
		if err == nil {
			err = object.Args{Values: fields}.Unpack(t, "member(name, data, kind, mode, time, link?, /)",
				&m.name, &m.data, &m.kind, &m.mode, &seconds, &m.link)
		}
		if err != nil {
			return err
		}
		m.modified = time.Unix(seconds, 0).UTC()
		return malformed(write(m))
	})
}

func writeZip(t *thread, entries value) (value, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := eachMember(t, entries, func(m member) error {
		header := &zip.FileHeader{Name: m.name, Method: uint16(m.kind), Modified: m.modified}
		header.SetMode(fs.FileMode(m.mode).Perm())
		body, err := archive.CreateHeader(header)
		if err == nil {
			_, err = body.Write(m.data)
		}
		return err
	})
	err = errors.Join(err, archive.Close())
	return object.Result(object.Bytes(out.String()), err)
}

func writeTar(t *thread, entries value) (value, error) {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	err := eachMember(t, entries, func(m member) error {
		err := archive.WriteHeader(&tar.Header{
			Name: m.name, Linkname: m.link, Size: int64(len(m.data)),
			Typeflag: byte(m.kind), Mode: int64(m.mode), ModTime: m.modified,
		})
		if err == nil {
			_, err = archive.Write(m.data)
		}
		return err
	})
	err = errors.Join(err, archive.Close())
	return object.Result(object.Bytes(out.String()), err)
}
