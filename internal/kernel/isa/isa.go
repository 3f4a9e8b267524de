// Package isa chooses the instruction set, and compiles kernels for it.
package isa

import (
	"fmt"
	"os"
	"sync"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/native"
	"github.com/magneto/magneto/internal/kernel/portable"
)

// Set is an instruction set that this machine can run. Its Name is the one shown to users.
type Set struct {
	kernel.Target
	encode Encoder // nil for portable
}

// Encoder gives a program's machine code, and the bytes of frame that it needs.
type Encoder func(*kernel.Program) (code []byte, frameSize int)

// Encoded runs a target's kernels as the machine code that encode gives.
func Encoded(target kernel.Target, encode Encoder) *Set { return &Set{target, encode} }

// Portable runs kernels in plain Go.
func Portable() *Set { return Interpreted(portable.Target()) }

// Interpreted runs another target's kernels in plain Go, and gives the bits that its machine code would.
func Interpreted(target kernel.Target) *Set { return &Set{Target: target} }

// Kernel is a compiled program. It is immutable, and any number of goroutines may run it at once.
type Kernel struct {
	name     string
	args     int
	native   *native.Code
	portable *portable.Kernel // if native is nil
}

var warnOnce sync.Once

// Compile makes a program runnable. Without executable memory, the kernel is slow but gives the same results.
func (s *Set) Compile(program *kernel.Program) *Kernel {
	k := &Kernel{name: program.Name, args: program.Args}
	if s.encode != nil {
		var err error
		if k.native, err = native.Load(s.encode(program)); err == nil {
			return k
		}
		warnOnce.Do(func() {
			fmt.Fprintf(os.Stderr, "magneto: using portable, which is far slower than %s, as there is %v\n", s.Name, err)
		})
	}
	k.portable = portable.Compile(program)
	return k
}

// Build compiles the kernel that build records.
func (s *Set) Build(name string, build func(*kernel.Builder)) *Kernel {
	b := kernel.NewBuilder(name, s.Target)
	build(b)
	return s.Compile(b.Finish())
}

// Run runs the kernel on an argument block, which it does not change. The caller keeps alive the memory that the
// arguments point at. Machine code holds up the garbage collector, so a call should last under a millisecond.
func (k *Kernel) Run(args []uint64) kernel.Status {
	if len(args) < k.args {
		panic(fmt.Sprintf("kernel %s takes %d arguments, not %d", k.name, k.args, len(args)))
	}
	if k.native != nil {
		return k.native.Run(args)
	}
	return k.portable.Run(args)
}
