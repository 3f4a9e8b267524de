// Package isa chooses the instruction set, and compiles kernels for it.
package isa

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/amd64"
	"github.com/magneto/magneto/internal/kernel/native"
	"github.com/magneto/magneto/internal/kernel/portable"
)

// Set is an instruction set that this machine can run. Its Name is the one shown to users.
type Set struct {
	kernel.Target
	encode func(*kernel.Program) (code []byte, frameSize int) // nil for portable
}

// Portable runs kernels in plain Go.
func Portable() *Set { return &Set{Target: portable.Target()} }

// Host is the best instruction set of this machine. It is Portable if MAGNETO_ISA says "portable", or if the system
// denies executable memory.
func Host() *Set {
	if strings.EqualFold(os.Getenv("MAGNETO_ISA"), Portable().Name) || !hasAVX2() {
		return Portable()
	}
	set := &Set{Target: amd64.Target(), encode: amd64.Compile}
	if probe := set.Build("probe", func(*kernel.Builder) {}); probe.native == nil {
		return Portable()
	}
	return set
}

// hasAVX2 does not ask for F16C, which is older than the rest and comes with them.
func hasAVX2() bool {
	return runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
}

// Kernel is a compiled program. It is immutable, and any number of goroutines may run it at once.
type Kernel struct {
	name     string
	args     int
	native   *native.Code
	portable *portable.Kernel // if native is nil
}

// Compile makes a program runnable. If executable memory has run out, the kernel is slow but gives the same results.
func (s *Set) Compile(program *kernel.Program) *Kernel {
	k := &Kernel{name: program.Name, args: program.Args}
	if s.encode != nil {
		if code, err := native.Load(s.encode(program)); err == nil {
			k.native = code
			return k
		}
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
