// Package store keeps small entries on disk for later runs.
//
// Any number of processes may share a folder with no lock. An entry appears by a rename and carries a checksum of its
// key and contents, so whatever is half written, damaged or misplaced is a miss. docs/cache.md gives the format.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	// version names the folder of this format's entries, so that other versions of Magneto never read them.
	version = "v1"
	magic   = "magneto1"

	// DefaultLimit is how many bytes a store's files may take.
	DefaultLimit = 256 << 20
	// entriesPerLimit bounds one entry, so that it neither evicts all others nor fills memory when it is read.
	entriesPerLimit = 16
)

// Store is a folder of entries. It is safe for many goroutines.
type Store struct {
	folder string
	limit  int64

	mutex sync.Mutex
	room  int64 // how much may be written before the folder is measured again
}

// Folder gives the folder that an environment chooses.
func Folder(getenv func(name string) string) (string, error) {
	if chosen := getenv("MAGNETO_CACHE_DIR"); chosen != "" {
		return filepath.Abs(chosen)
	}
	caches, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("set MAGNETO_CACHE_DIR, since %w", err)
	}
	return filepath.Join(caches, "magneto"), nil
}

// Open makes the store if it is new. Entries may be machine code, so it refuses a folder that others can write to.
func Open(root string, limit int64) (*Store, error) {
	folder := filepath.Join(root, version)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	info, err := os.Stat(folder)
	if err != nil {
		return nil, err
	}
	if !isPrivate(info) {
		return nil, fmt.Errorf("%s is not private: it must belong to this user, and nobody else may write to it", folder)
	}
	return &Store{folder: folder, limit: limit}, nil
}

// locate gives the file of a key, and the digest that it is named after.
func (s *Store) locate(key string) (path string, digest [sha256.Size]byte) {
	digest = sha256.Sum256([]byte(key))
	return filepath.Join(s.folder, hex.EncodeToString(digest[:])), digest
}

func header(digest [sha256.Size]byte, contents []byte) []byte {
	sum := sha256.Sum256(slices.Concat(digest[:], contents))
	return append([]byte(magic), sum[:]...)
}

const headerSize = len(magic) + sha256.Size

// Get gives the contents that were last put under a key, if they are whole.
func (s *Store) Get(key string) (contents []byte, found bool) {
	path, digest := s.locate(key)
	file, err := os.OpenFile(path, os.O_RDONLY|withoutWaiting, 0)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()

	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || !isPrivate(info) || info.Size() < int64(headerSize) || !s.fits(info.Size()) {
		return nil, false
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil || !bytes.Equal(data[:headerSize], header(digest, data[headerSize:])) {
		return nil, false
	}

	if now := time.Now(); now.Sub(info.ModTime()) > time.Hour {
		_ = os.Chtimes(path, now, now) // eviction goes by last use
	}
	return data[headerSize:], true
}

func (s *Store) fits(size int64) bool { return size <= s.limit/entriesPerLimit }

// Put adds or replaces an entry. It does not wait for the disk: what a power cut tears fails its checksum.
func (s *Store) Put(key string, contents []byte) error {
	path, digest := s.locate(key)
	data := append(header(digest, contents), contents...)
	if !s.fits(int64(len(data))) {
		return fmt.Errorf("an entry of %d bytes is too large for the cache", len(data))
	}
	s.reserve(occupied(int64(len(data))))

	file, err := os.CreateTemp(s.folder, draftPrefix)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
