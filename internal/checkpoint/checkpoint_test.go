package checkpoint

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

func sourceOf(data []byte) Source { return Source{bytes.NewReader(data), int64(len(data))} }

func wantError(t *testing.T, label string, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("%s: error %v, want %q", label, err, text)
	}
}

func TestSafetensorsDamage(t *testing.T) {
	file := func(entry string, bytes int) string {
		header := `{"x":{` + entry + `}}`
		return string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header + strings.Repeat("0", bytes)
	}
	for data, want := range map[string]string{
		"":    "empty",
		"abc": "truncated",
		"\ufeffversion https://git-lfs.github.com/spec/v1\r\n": "Git LFS pointer",
		"\n<!DOCTYPE html>":                                                              "web page",
		"PK\x03\x04\x00\x00\x08\x08":                                                     "zip archive is truncated",
		"\xff\xff\xff\xff\x00\x00\x00\x00{":                                              "would have",
		"\x00\x00\x00\x01\x00\x00\x00\x00{":                                              "truncated",
		file(`"dtype":`, 0):                                                              "header is not valid",
		file(`"dtype":"F32"`, 0):                                                         "lacks",
		file(`"dtype":"F32","shape":[2],"data_offsets":[0,8]`, 7):                        "truncated",
		file(`"dtype":"F32","shape":[2],"data_offsets":[0,8]`, 9):                        "after its last tensor",
		file(`"dtype":"F32","shape":[2],"data_offsets":[4,12]`, 12):                      "invalid offsets",
		file(`"dtype":"F32","shape":[-1,-2],"data_offsets":[0,8]`, 8):                    "do not fit",
		file(`"dtype":"U8","shape":[4294967296,4294967296],"data_offsets":[0,0]`, 0):     "do not fit",
		file(`"dtype":"U8","shape":[1099511627776],"data_offsets":[0,1099511627776]`, 0): "truncated",
		file(`"dtype":"F8_E4M3","shape":[1],"data_offsets":[0,1]`, 1):                    "not implemented",
	} {
		opened, err := OpenSafetensors(sourceOf([]byte(data)))
		if err == nil {
			_, err = opened.Read(opened.Entries[0], new(dense.Allocator))
		}
		wantError(t, strconv.Quote(data), err, want)
	}
}

var (
	samplePickle = pickleOf(func(p *pickle.Writer) { p.String("root") })
	sampleBlobs  = []Blob{{[]byte("abc"), dense.Uint8}, {[]byte("12345678"), dense.Float32}}
	formats      = map[string]func(io.Writer, []byte, []Blob) error{"zip": WriteArchive, "legacy": WriteLegacy}
)

func sample(t *testing.T, format string) []byte {
	var file bytes.Buffer
	if err := formats[format](&file, samplePickle, sampleBlobs); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// readSample gives the pickle followed by each storage, asking for scale times the elements that there are.
func readSample(file []byte, scale int) (string, error) {
	saved, err := OpenSaved(sourceOf(file), new(dense.Allocator))
	if err != nil {
		return "", err
	}
	parts := [][]byte{saved.Pickle()}
	for key, blob := range sampleBlobs {
		storage, err := saved.Storage(strconv.Itoa(key), blob.DType, scale*len(blob.Data)/blob.DType.Size())
		if err != nil {
			return "", err
		}
		parts = append(parts, storage.Bytes())
	}
	_, err = saved.Finish()
	return string(bytes.Join(parts, nil)), err
}

func TestSavedFormats(t *testing.T) {
	for format := range formats {
		file := sample(t, format)
		if got, err := readSample(file, 1); got != string(samplePickle)+"abc12345678" || err != nil {
			t.Errorf("%s: read %q, %v", format, got, err)
		}
		for _, scale := range []int{-1, 0, 1 << 40} {
			_, err := readSample(file, scale)
			wantError(t, format, err, "elements")
		}
		for length := 1; length < len(file); length++ {
			_, err := readSample(file[:length], 1)
			wantError(t, fmt.Sprintf("%s cut to %d bytes", format, length), err, "truncated")
		}
	}
}

func TestArchiveIsAlignedAndChecked(t *testing.T) {
	file := sample(t, "zip")
	at := bytes.Index(file, []byte("12345678"))
	if at%64 != 0 {
		t.Errorf("a storage starts at byte %d", at)
	}
	file[at]++
	_, err := readSample(file, 1)
	wantError(t, "a changed byte", err, "record data/1 is damaged")
}

func TestReplace(t *testing.T) {
	folder := t.TempDir()
	root, err := os.OpenRoot(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	if err := cmp.Or(root.WriteFile("real", []byte("old"), 0o600), root.Symlink("real", "link")); err != nil {
		t.Skip(err)
	}
	holds := func(want string) {
		t.Helper()
		if got, _ := root.ReadFile("real"); string(got) != want {
			t.Errorf("the file holds %.10q, want %q", got, want)
		}
	}

	err = Replace(root, "link", func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		holds("old") // as it would stay if the process were killed now
		return cmp.Or[error](err, syscall.ENOSPC)
	})
	if holds("old"); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("a full disk gave %v", err)
	}

	err = Replace(root, "link", func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	})
	holds("new")
	info, _ := root.Stat("real")
	if entries, _ := os.ReadDir(folder); err != nil || len(entries) != 2 || info.Mode().Perm() != 0o600 {
		t.Errorf("error %v, files %v, mode %v", err, entries, info.Mode())
	}
	wantError(t, "a missing folder", Replace(root, "absent/file", nil), "absent/file")
}
