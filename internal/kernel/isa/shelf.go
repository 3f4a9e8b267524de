package isa

import (
	endian "encoding/binary"
	"fmt"

	"golang.org/x/sys/cpu"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/native"
	"github.com/magneto/magneto/internal/system"
)

// Shelf keeps machine code beyond the process. What it gives is run, so it must give only what this very build has put
// under that key. It is called from any goroutine.
type Shelf interface {
	Get(key string) (entry []byte, found bool)
	Put(key string, entry []byte)
}

// shelving is a shelf, with the start of every key: all that code may depend on in this processor.
type shelving struct {
	Shelf
	processor string
}

// Shelve has the kernels that the cache lacks looked for on a shelf, and put there once they are built. Nil ends that.
func (c *Cache) Shelve(shelf Shelf) error {
	switch {
	case shelf == nil:
		c.shelving.Store(nil)
	case c.encode == nil:
		return fmt.Errorf("the %s instruction set has no machine code", c.Name)
	default:
		c.shelving.Store(&shelving{shelf, fmt.Sprintln(c.Target, cpu.X86, cpu.ARM64, system.Caches())})
	}
	return nil
}

// An entry is the number of arguments and the size of the frame, in four bytes each, and then the code.
const entryHeader = 8

func (c *Cache) obtain(key string, build func(*kernel.Builder)) *Kernel {
	s := c.shelving.Load()
	if s == nil {
		return c.Build(key, build)
	}

	entry, found := s.Get(s.processor + key)
	if !found || len(entry) <= entryHeader {
		b := kernel.NewBuilder(key, c.Target)
		build(b)
		entry = c.entryFor(b.Finish())
		s.Put(s.processor+key, entry)
	}

	args, frameSize := endian.LittleEndian.Uint32(entry), endian.LittleEndian.Uint32(entry[4:])
	code, err := native.Load(entry[entryHeader:], int(frameSize))
	if err != nil {
		return c.Build(key, build)
	}
	return &Kernel{name: key, args: int(args), native: code}
}

func (s *Set) entryFor(program *kernel.Program) []byte {
	code, frameSize := s.encode(program)
	entry := endian.LittleEndian.AppendUint32(nil, uint32(program.Args))
	return append(endian.LittleEndian.AppendUint32(entry, uint32(frameSize)), code...)
}
