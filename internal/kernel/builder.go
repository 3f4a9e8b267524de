package kernel

import (
	"fmt"
	"math"
	"slices"
)

// LocalAlign is the alignment in bytes of what Builder.Local returns.
const LocalAlign = 64

// Builder records one kernel. It folds arithmetic on Int constants and shares repeated computations, and targets drop
// what is unused. Loads are never shared, and nothing is moved out of a loop.
type Builder struct {
	Target Target

	program Program
	known   map[computation]Value
	blockOf []int32 // per instruction
	closed  []bool  // per block
	block   int32
	stretch int   // counts the runs of code without control flow
	dump    Value // private memory to which inactive lanes are sent

	interleaving bool
}

// computation identifies a pure instruction. It has no padding, which makes it quick to hash.
type computation struct {
	imm       int64
	opAndType int32
	args      [3]int32
}

// NewBuilder starts a kernel. The name appears in dumps only.
func NewBuilder(name string, target Target) *Builder {
	const typical = 128
	return &Builder{
		Target:  target,
		program: Program{Name: name, Target: target, Code: make([]Instr, 0, typical)},
		known:   make(map[computation]Value, typical/2),
		blockOf: make([]int32, 0, typical),
		closed:  []bool{false},
	}
}

// Finish returns the kernel. The builder must not be used again.
func (b *Builder) Finish() *Program {
	program := b.program
	return &program
}

func (b *Builder) emit(in Instr) Value {
	for _, arg := range in.Args {
		if arg.Valid() && !b.InScope(arg) {
			b.misuse("%v uses v%d after the end of its block", in.Op, arg.id)
		}
	}
	key := computation{in.Imm, int32(in.Op)<<8 | int32(in.Type), [3]int32{in.Args[0].id, in.Args[1].id, in.Args[2].id}}
	if in.Op.isPure() {
		if earlier, ok := b.known[key]; ok && b.InScope(earlier) {
			return earlier
		}
	}

	result := Value{int32(len(b.program.Code)), in.Type}
	if len(b.program.Code) == cap(b.program.Code) {
		b.program.Code = slices.Grow(b.program.Code, 2*len(b.program.Code)) // append's own steps copy too often
	}
	b.program.Code = append(b.program.Code, in)
	b.program.Order = append(b.program.Order, result.id)
	if in.Op.IsInvariant() {
		b.blockOf = append(b.blockOf, 0)
	} else {
		b.blockOf = append(b.blockOf, b.block)
	}
	if in.Op.isPure() {
		b.known[key] = result
	}
	return result
}

// apply emits an instruction whose operands all have one type.
func (b *Builder) apply(op Op, result Type, imm int64, operands ...Value) Value {
	in := Instr{Op: op, Type: result, Imm: imm}
	for i, operand := range operands {
		if operand.typ != operands[0].typ || !opInfo[op].operands.has(operand.typ) {
			b.misuse("%v does not take %v as operand %d after %v", op, operand.typ, i, operands[0].typ)
		}
		in.Args[i] = operand
	}
	return b.emit(in)
}

func (b *Builder) misuse(format string, args ...any) {
	panic(fmt.Sprintf("kernel %s: ", b.program.Name) + fmt.Sprintf(format, args...))
}

func (b *Builder) expect(v Value, want Type) {
	if v.typ != want {
		b.misuse("got %v where %v is needed", v.typ, want)
	}
}

// InScope reports whether v can still be used.
func (b *Builder) InScope(v Value) bool { return !b.closed[b.blockOf[v.id]] }

// Arg is word i of the argument block, as an Int. Splat turns the bits of a float argument into a vector.
func (b *Builder) Arg(i int) Value {
	b.program.Args = max(b.program.Args, i+1)
	return b.emit(Instr{Op: OpArg, Type: Int, Imm: int64(i)})
}

// Local reserves uninitialised memory that is private to one run, and returns its address.
// It is meant for up to a few kilobytes.
func (b *Builder) Local(bytes int) Value {
	offset := b.program.Locals
	b.program.Locals += (bytes + LocalAlign - 1) &^ (LocalAlign - 1)
	return b.emit(Instr{Op: OpLocal, Type: Int, Imm: int64(offset)})
}

// Int is a scalar constant.
func (b *Builder) Int(n int) Value { return b.ConstInt(Int, int64(n)) }

// Const is x in every lane of any type.
func (b *Builder) Const(t Type, x float64) Value {
	switch t {
	case F32:
		return b.ConstBits(t, uint64(math.Float32bits(float32(x))))
	case F64:
		return b.ConstBits(t, math.Float64bits(x))
	case Mask:
		return b.ConstInt(t, truth(x != 0))
	default:
		return b.ConstInt(t, int64(x))
	}
}

// ConstInt is n in every lane of any type.
func (b *Builder) ConstInt(t Type, n int64) Value {
	switch t {
	case F32:
		return b.Const(t, float64(float32(n)))
	case F64:
		return b.Const(t, float64(n))
	case Mask:
		return b.ConstBits(t, uint64(truth(n != 0)))
	default:
		return b.ConstBits(t, uint64(n))
	}
}

// ConstBits is the element with the given bits in every lane.
func (b *Builder) ConstBits(t Type, bits uint64) Value {
	if t.Bits() == 32 {
		bits = uint64(int32(bits))
	}
	return b.emit(Instr{Op: OpConst, Type: t, Imm: int64(bits)})
}

// Like is the constant x in the type of v.
func (b *Builder) Like(v Value, x float64) Value { return b.Const(v.typ, x) }

// Known returns the value of an Int constant, if an int can hold it.
func (b *Builder) Known(v Value) (n int, ok bool) {
	if v.typ != Int {
		return 0, false
	}
	in := &b.program.Code[v.id]
	return int(in.Imm), in.Op == OpConst && int64(int(in.Imm)) == in.Imm
}

func truth(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
