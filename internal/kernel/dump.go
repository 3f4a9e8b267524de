package kernel

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String lists the program, one instruction a line, with constants and arguments written where they are used.
func (p *Program) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "kernel %s\n", p.Name)

	depth := 1
	for id := range p.Code {
		in := &p.Code[id]
		if in.Op.IsInvariant() {
			continue
		}
		if in.Op == OpElse || in.Op == OpEnd || in.Op == OpRepeat {
			depth--
		}
		text.WriteString(strings.Repeat("  ", depth))
		if in.Type != Void {
			fmt.Fprintf(&text, "v%d %v = ", id, in.Type)
		}
		text.WriteString(strings.TrimSpace(in.Op.String() + " " + strings.Join(p.operands(in), ", ")))
		text.WriteByte('\n')
		if in.Op == OpIf || in.Op == OpElse || in.Op == OpLoop {
			depth++
		}
	}
	return text.String()
}

func (p *Program) operands(in *Instr) []string {
	var words []string
	args := in.Args[:]
	if in.Op.IsMemory() {
		words, args = append(words, p.address(in)), args[2:]
	}
	for _, arg := range args {
		if arg.Valid() {
			words = append(words, p.name(arg))
		}
	}
	if !in.Op.IsMemory() && (in.Imm != 0 || in.Op == OpExtract) {
		words = append(words, fmt.Sprintf("#%d", in.Imm))
	}
	return words
}

func (p *Program) address(in *Instr) string {
	text := p.name(in.Args[0])
	if in.Args[1].Valid() {
		text += fmt.Sprintf("+%s*%d", p.name(in.Args[1]), in.Scale)
	}
	if in.Imm != 0 {
		text += fmt.Sprintf("%+d", in.Imm)
	}
	return fmt.Sprintf("%v[%s]", in.Memory, text)
}

func (p *Program) name(v Value) string {
	in := &p.Code[v.id]
	switch {
	case in.Op == OpConst && in.Type.IsFloat():
		return strconv.FormatFloat(in.Float(), 'g', -1, in.Type.Bits())
	case in.Op == OpConst:
		return strconv.FormatInt(in.Imm, 10)
	case in.Op == OpIota:
		return in.Op.String()
	case in.Op.IsInvariant():
		return fmt.Sprintf("%v%d", in.Op, in.Imm)
	default:
		return fmt.Sprintf("v%d", v.id)
	}
}

// Float is the value of a floating-point constant.
func (in *Instr) Float() float64 {
	if in.Type == F32 {
		return float64(math.Float32frombits(uint32(in.Imm)))
	}
	return math.Float64frombits(uint64(in.Imm))
}
