// Package portable runs kernels in plain Go. It is the fallback where no machine code can be generated, and the oracle
// against which the encoders are tested.
//
// Each instruction becomes a closure that works on a whole vector, and each block a list of them.
package portable

import (
	"sync"
	"unsafe"

	"github.com/magneto/magneto/internal/kernel"
)

// Target describes this package to a kernel.Builder. Its sizes are those of AVX2, so that both give the same bits.
func Target() kernel.Target {
	return kernel.Target{Name: "portable", Lanes: 8, Registers: 16, Scalars: 13, MaskedSize: 4}
}

// register holds one value of any type. An Int is its first word, and a mask is 32-bit lanes of 0 or -1.
// It has a word for each lane.
type register []int64

func as[T any](r register) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(r))), len(r))
}

// step runs one instruction, or one whole branch or loop.
type step func()

// Kernel is a program that is ready to run, from any number of goroutines.
type Kernel struct {
	machines sync.Pool
}

// Compile prepares a program that was built for any target.
func Compile(program *kernel.Program) *Kernel {
	k := &Kernel{}
	k.machines.New = func() any { return newMachine(program) }
	return k
}

// Run runs the kernel on an argument block.
func (k *Kernel) Run(args []uint64) kernel.Status {
	m, _ := k.machines.Get().(*machine)
	status := m.run(args)
	k.machines.Put(m)
	return status
}

// machine is a program bound to the registers of one run.
type machine struct {
	code   []kernel.Instr
	lanes  int
	words  []int64 // of the registers, one for each instruction
	args   []register
	locals []byte
	body   []step
	status kernel.Status
	next   int // the instruction that is being translated
}

func newMachine(program *kernel.Program) *machine {
	m := &machine{
		code:   program.Code,
		lanes:  program.Target.Lanes,
		words:  make([]int64, len(program.Code)*program.Target.Lanes),
		args:   make([]register, program.Args),
		locals: make([]byte, program.Locals+kernel.LocalAlign),
	}
	m.body, _ = m.translateBlock()
	return m
}

func (m *machine) run(args []uint64) kernel.Status {
	for i, arg := range m.args {
		if arg != nil {
			arg[0] = int64(args[i])
		}
	}
	m.status = kernel.Status{}
	m.runBlock(m.body)
	return m.status
}

func (m *machine) runBlock(block []step) {
	for _, step := range block {
		if m.status.Failed() {
			return
		}
		step()
	}
}

// operation is an instruction with the registers of its result and operands.
type operation struct {
	*kernel.Instr
	out, a, b, c, d register
}

func (m *machine) register(id int) register { return m.words[id*m.lanes:][:m.lanes] }

func (m *machine) bind(id int) operation {
	in := &m.code[id]
	var args [4]register
	for i, arg := range in.Args {
		if arg.Valid() {
			args[i] = m.register(arg.ID())
		}
	}
	return operation{in, m.register(id), args[0], args[1], args[2], args[3]}
}

// translateBlock returns the steps up to the end of the current block, and the instruction that ends it.
func (m *machine) translateBlock() (block []step, end operation) {
	for m.next < len(m.code) {
		o := m.bind(m.next)
		m.next++
		switch {
		case o.Op == kernel.OpElse || o.Op == kernel.OpEnd || o.Op == kernel.OpRepeat:
			return block, o
		case o.Op.IsInvariant():
			m.preset(o)
		default:
			block = append(block, m.translate(o))
		}
	}
	return block, operation{}
}

func (m *machine) preset(o operation) {
	switch o.Op {
	case kernel.OpArg:
		m.args[o.Imm] = o.out
	case kernel.OpLocal:
		aligned := (kernel.WordOf(m.locals) + kernel.LocalAlign - 1) &^ (kernel.LocalAlign - 1)
		o.out[0] = int64(aligned) + o.Imm
	case kernel.OpIota:
		for i := range o.out {
			as[int32](o.out)[i] = int32(i)
		}
	default:
		bits := o.Imm
		if o.Type == kernel.Mask {
			bits = -bits
		}
		splat(o.out, o.Type, bits)
	}
}

func (m *machine) translate(o operation) step {
	switch o.Op {
	case kernel.OpIf:
		return m.translateIf(o.a)
	case kernel.OpLoop:
		return m.translateLoop()
	case kernel.OpFail:
		return func() { m.status = kernel.Status{Code: int(o.Imm), Value: o.a[0]} }
	case kernel.OpVar, kernel.OpGet, kernel.OpBitcast:
		return func() { copy(o.out, o.a) }
	case kernel.OpSet:
		return func() { copy(o.a, o.b) }
	default:
		return compute(o)
	}
}

func (m *machine) translateIf(condition register) step {
	var otherwise []step
	then, end := m.translateBlock()
	if end.Op == kernel.OpElse {
		otherwise, _ = m.translateBlock()
	}
	return func() {
		if condition[0] != 0 {
			m.runBlock(then)
		} else {
			m.runBlock(otherwise)
		}
	}
}

func (m *machine) translateLoop() step {
	body, end := m.translateBlock()
	return func() {
		m.runBlock(body)
		for end.a[0] != 0 && !m.status.Failed() {
			m.runBlock(body)
		}
	}
}

// compute translates an instruction that has nothing to do with control flow.
func compute(o operation) step {
	operand := o.Args[0].Type()
	switch {
	case o.Op.IsMemory():
		return access(o)
	case o.Op == kernel.OpConvert || o.Op == kernel.OpFromHalf || o.Op == kernel.OpToHalf:
		return convert(o)
	case o.Op >= kernel.OpSelect:
		return shuffle(o)
	case operand == kernel.Int:
		return func() { o.out[0] = kernel.Scalar(o.Op, o.a[0], o.b[0]) }
	case kernel.OpAnd <= o.Op && o.Op <= kernel.OpAndNot:
		return bitwise(o)
	case operand == kernel.F32:
		return floating(o, fma32)
	case operand == kernel.F64:
		return floating(o, fma64)
	case operand == kernel.I32:
		return integral[int32, uint32](o)
	default:
		return integral[int64, uint64](o)
	}
}
