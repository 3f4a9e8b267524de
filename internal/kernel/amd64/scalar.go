package amd64

import (
	"math/bits"
	"slices"

	"github.com/magneto/magneto/internal/kernel"
	"github.com/magneto/magneto/internal/kernel/regalloc"
)

// scalarForms gives the forms that take a register, and a constant, as second operand.
var scalarForms = [kernel.NumOps]struct{ register, constant string }{
	kernel.OpSub: {"sub", ""},
	kernel.OpMul: {"imul", "imul.const"},
	kernel.OpAnd: {"and", "and.const"},
	kernel.OpOr:  {"or", "or.const"},
	kernel.OpXor: {"xor", "xor.const"},
	kernel.OpShl: {"shlx", "shl"},
	kernel.OpShr: {"shrx", "shr"},
	kernel.OpSar: {"sarx", "sar"},
}

var conditions = [kernel.NumOps]condition{
	kernel.OpEqual: equal, kernel.OpNotEqual: notEqual, kernel.OpLess: less, kernel.OpLessEqual: lessEqual,
	kernel.OpMin: less, kernel.OpMax: greater,
}

// scalar lowers an instruction with two Int operands.
func (l *lowering) scalar(in *instr) reg {
	x, y := l.arg(in, 0, 0), l.arg(in, 1, 0)
	n, small := l.known(in.Args[1])
	small = small && fitsInt32(n)

	switch f := scalarForms[in.Op]; {
	case in.Op == kernel.OpAdd && small:
		return l.add("lea", addressed(x, 0, 1, n))
	case in.Op == kernel.OpAdd:
		return l.add("lea", addressed(x, y, 1, 0))
	case in.Op == kernel.OpMul && small && n > 0 && n&(n-1) == 0:
		return l.opImm("shl", int64(bits.TrailingZeros64(uint64(n))), x)
	case in.Op == kernel.OpDiv:
		return l.sequence((*assembler).divide, 0, x, y)
	case in.Op == kernel.OpAndNot:
		return l.op("andn", y, x)
	case in.Op == kernel.OpMin || in.Op == kernel.OpMax:
		l.op("cmp", x, y)
		return l.opImm("cmov", conditions[in.Op], y, x)
	case f.register == "":
		return l.sequence((*assembler).compareToBit, conditions[in.Op], x, y)
	case small && f.constant != "":
		return l.opImm(f.constant, n, x)
	default:
		return l.op(f.register, x, y)
	}
}

func (l *lowering) sequence(emit sequence, imm int64, x, y reg) reg {
	m := regalloc.Instr{Form: emit, Imm: imm, Out: l.NewReg(regalloc.Scalar)}
	m.In[0], m.In[1] = x, y
	l.Code = append(l.Code, m)
	return m.Out
}

// test sets the flags, and returns the condition that means that the Int v is not zero.
func (l *lowering) test(v kernel.Value) condition {
	in := &l.source[v.ID()]
	if in.Op < kernel.OpEqual || in.Op > kernel.OpLessEqual {
		l.opImm("cmp.const", 0, l.values[v.ID()].parts[0])
		return notEqual
	}

	if n, ok := l.known(in.Args[1]); ok && fitsInt32(n) {
		l.opImm("cmp.const", n, l.arg(in, 0, 0))
	} else {
		l.op("cmp", l.arg(in, 0, 0), l.arg(in, 1, 0))
	}
	return conditions[in.Op]
}

var controlKinds = [kernel.NumOps]regalloc.Kind{
	kernel.OpIf: regalloc.If, kernel.OpElse: regalloc.Else, kernel.OpEnd: regalloc.End,
	kernel.OpLoop: regalloc.Loop, kernel.OpRepeat: regalloc.Repeat,
}

func (l *lowering) control(in *instr) lowered {
	m := regalloc.Instr{Kind: controlKinds[in.Op]}
	if in.Args[0].Valid() {
		m.Imm = l.test(in.Args[0])
		l.compareBeforeMoves()
	}
	l.Code = append(l.Code, m)
	clear(l.uppers)
	return lowered{}
}

// compareBeforeMoves lifts the last instruction above the assignments that precede it. A loop's new counter is then
// dead once it is assigned, and the variable can take over its register.
func (l *lowering) compareBeforeMoves() {
	for i := len(l.Code) - 1; i > 0; i-- {
		before, compare := &l.Code[i-1], &l.Code[i]
		if before.Kind != regalloc.Move || slices.Contains(compare.In[:], before.Out) {
			return
		}
		*before, *compare = *compare, *before
	}
}

func (l *lowering) fail(in *instr) lowered {
	m := regalloc.Instr{Form: sequence((*assembler).fail), Kind: regalloc.Effect, Imm: in.Imm}
	m.In[0] = l.arg(in, 0, 0)
	l.Code = append(l.Code, m)
	return lowered{}
}

func (l *lowering) move(to, from reg) reg {
	m := regalloc.Instr{Kind: regalloc.Move, Out: to}
	m.In[0] = from
	l.Code = append(l.Code, m)
	return to
}

func (l *lowering) duplicate(in *instr) lowered {
	class := regalloc.Vector
	if in.Type == kernel.Int {
		class = regalloc.Scalar
	}
	return eachPart(in.Type, func(i int) reg { return l.move(l.NewReg(class), l.arg(in, 0, i)) })
}

func (l *lowering) set(in *instr) lowered {
	return eachPart(in.Args[0].Type(), func(i int) reg { return l.move(l.arg(in, 0, i), l.arg(in, 1, i)) })
}
