package store

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

// BuildID tells this executable from every other, for the keys of entries that only the same build can use.
var BuildID = sync.OnceValues(func() (string, error) {
	// The linker leaves its own hash of the program within this many bytes of the start.
	const head = 64 << 10

	file, err := openExecutable()
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}

	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(file, head)); err != nil {
		return "", err
	}
	// As a shared library, Magneto is not in the executable at all.
	modules, _ := debug.ReadBuildInfo()
	_, _ = fmt.Fprint(hash, info.Size(), info.ModTime().UnixNano(), modules)
	return string(hash.Sum(nil)), nil
})

// openExecutable prefers the running file to the one at its path, which an upgrade may have replaced.
func openExecutable() (*os.File, error) {
	if file, err := os.Open("/proc/self/exe"); err == nil {
		return file, nil
	}
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}
