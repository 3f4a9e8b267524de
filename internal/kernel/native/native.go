// Package native holds all of Magneto's executable memory, and the one way into it.
//
// Pages are written, then made executable, and never writable again. They are unmapped when their Code is collected.
package native

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"github.com/magneto/magneto/internal/kernel"
)

// stackFrame is the largest frame that fits in the entry stub's own. Larger ones come from the heap.
const stackFrame = 4096

// Code is a kernel in executable memory.
type Code struct {
	entry  *byte
	frames *sync.Pool // of *byte, if the frame is large
}

// Load makes machine code callable. It fails where the system denies executable memory.
func Load(machineCode []byte, frameSize int) (*Code, error) {
	pages, err := mapExecutable(machineCode)
	if err != nil {
		return nil, fmt.Errorf("no executable memory: %w", err)
	}

	code := &Code{entry: &pages[0]}
	if frameSize > stackFrame {
		code.frames = &sync.Pool{New: func() any {
			frame := make([]byte, frameSize+kernel.LocalAlign)
			return &frame[-kernel.WordOf(frame)%kernel.LocalAlign]
		}}
	}
	runtime.AddCleanup(code, unmap, pages)
	return code, nil
}

// Run calls the code with an argument block.
func (c *Code) Run(args []uint64) kernel.Status {
	var frame *byte
	if c.frames != nil {
		frame, _ = c.frames.Get().(*byte)
	}
	code, value := enter(c.entry, unsafe.SliceData(args), frame)
	if c.frames != nil {
		c.frames.Put(frame)
	}
	runtime.KeepAlive(c)

	if code == 0 {
		return kernel.Status{}
	}
	return kernel.Status{Code: code, Value: value}
}
