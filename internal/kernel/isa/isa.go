// Package isa chooses the instruction set, and compiles kernels for it.
package isa

import (
	"fmt"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/portable"
)

// Set is an instruction set that this machine can run. Its Name is the one shown to users.
type Set struct {
	kernel.Target
}

// Portable runs kernels in plain Go.
func Portable() *Set { return &Set{Target: portable.Target()} }

// Host is the best instruction set of this machine.
func Host() *Set { return Portable() }

// Kernel is a compiled program. It is immutable, and any number of goroutines may run it at once.
type Kernel struct {
	name     string
	args     int
	portable *portable.Kernel
}

// Compile makes a program runnable.
func (s *Set) Compile(program *kernel.Program) *Kernel {
	return &Kernel{name: program.Name, args: program.Args, portable: portable.Compile(program)}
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
	return k.portable.Run(args)
}
