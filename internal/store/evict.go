package store

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	draftPrefix = "draft-"
	// abandonedAfter is the age at which a draft's writer is taken to have died.
	abandonedAfter = 10 * time.Minute
	blockSize      = 4096
)

// occupied gives the space that a file takes, which also bounds the number of tiny ones.
func occupied(size int64) int64 { return (size/blockSize + 1) * blockSize }

// reserve makes room for a write. Other processes write unseen, so the folder is measured again after each share of the limit.
func (s *Store) reserve(size int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	if s.room < size {
		s.room = max(s.limit/entriesPerLimit, size)
		s.trim(s.limit - s.room)
	}
	s.room -= size
}

// trim removes abandoned drafts, and the entries that were used least recently, down to a size.
func (s *Store) trim(size int64) {
	listed, _ := os.ReadDir(s.folder)
	var entries []fs.FileInfo
	for _, item := range listed {
		switch info, err := item.Info(); {
		case err != nil:
		case len(info.Name()) == 2*sha256.Size:
			entries = append(entries, info)
		case strings.HasPrefix(info.Name(), draftPrefix) && time.Since(info.ModTime()) > abandonedAfter:
			s.remove(info)
		}
	}

	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, entry := range entries {
		if size -= occupied(entry.Size()); size < 0 {
			s.remove(entry)
		}
	}
}

// remove may lose a race with another process, to the same effect.
func (s *Store) remove(file fs.FileInfo) { _ = os.Remove(filepath.Join(s.folder, file.Name())) }
