package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

const readable, executable fs.FileMode = 0o644, 0o755

// packedAt is the time of every member, so that archives do not depend on the clock. It is zip's earliest.
var packedAt = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

type member struct {
	name string
	data []byte
	mode fs.FileMode
}

func packTar(folder string, members []member) ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for _, m := range members {
		header := &tar.Header{Name: folder + "/" + m.name, Size: int64(len(m.data)), Mode: int64(m.mode), ModTime: packedAt}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return packed.Bytes(), err
}

func packZip(folder string, members []member) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, m := range members {
		header := &zip.FileHeader{Name: folder + "/" + m.name, Method: zip.Deflate, Modified: packedAt}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
