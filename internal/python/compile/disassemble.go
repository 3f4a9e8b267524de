package compile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/python/syntax"
)

// Disassemble returns a listing of a Code and of the code nested in it.
func Disassemble(code *Code) string {
	var out strings.Builder
	code.list(&out)
	return out.String()
}

func (c *Code) list(out *strings.Builder) {
	fmt.Fprintf(out, "code %s: stack %d, slots (%s)\n", c.QualName, c.MaxStack, c.slotList())
	for pc, instr := range c.Instrs {
		line := ""
		if pc == 0 || c.Spans[pc].Line != c.Spans[pc-1].Line {
			line = strconv.Itoa(int(c.Spans[pc].Line))
		}
		text := fmt.Sprintf("%4s %4d  %-16s %s", line, pc, instr.Op(), c.describeArg(instr))
		out.WriteString(strings.TrimRight(text, " ") + "\n")
	}
	for _, h := range c.Handlers {
		fmt.Fprintf(out, "  except [%d, %d) -> %d, depth %d\n", h.Start, h.End, h.Target, h.Depth)
	}
	for _, value := range c.Consts {
		if inner, ok := value.(*Code); ok {
			out.WriteString("\n")
			inner.list(out)
		}
	}
}

func (c *Code) slotList() string {
	names := make([]string, len(c.Locals))
	for i, local := range c.Locals {
		switch {
		case i >= c.FirstFree():
			names[i] = "free "
		case local.Cell:
			names[i] = "cell "
		}
		names[i] += choose(local.Inlined, "inlined ", "") + local.Name
	}
	return strings.Join(names, ", ")
}

func (c *Code) describeArg(instr Instr) string {
	switch arg := instr.Arg(); opcodes[instr.Op()].arg {
	case argNone:
		return ""
	case argConst, argCode:
		return describeConst(c.Consts[arg])
	case argName:
		return c.Names[arg]
	case argSlot:
		return fmt.Sprintf("%d (%s)", arg, c.Locals[arg].Name)
	case argJump:
		return fmt.Sprintf("-> %d", arg)
	case argCall:
		return fmt.Sprintf("%d %v", c.KeywordCalls[arg].Count, c.KeywordCalls[arg].Names)
	case argStar:
		before, after := StarCounts(arg)
		return fmt.Sprintf("%d * %d", before, after)
	default:
		return strconv.Itoa(arg)
	}
}

func describeConst(value Const) string {
	switch value := value.(type) {
	case *Code:
		return "<code " + value.QualName + ">"
	case Tuple:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = describeConst(item)
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	return syntax.Repr(value)
}
