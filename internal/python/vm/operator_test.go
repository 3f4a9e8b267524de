package vm

import (
	"testing"

	"github.com/magneto/magneto/internal/python/compile"
	"github.com/magneto/magneto/internal/python/object"
)

func TestEveryOpcodeHasAHandler(t *testing.T) {
	for op, h := range handlers {
		if h == nil {
			t.Errorf("%v has no handler", compile.Opcode(op))
		}
	}
}

func TestOperatorsAreNumberedAlike(t *testing.T) {
	for op, stem := range map[compile.BinaryOp]string{
		compile.Add: "add", compile.Sub: "sub", compile.Mul: "mul", compile.MatMul: "matmul", compile.TrueDiv: "truediv",
		compile.FloorDiv: "floordiv", compile.Mod: "mod", compile.Pow: "pow", compile.LShift: "lshift",
		compile.RShift: "rshift", compile.And: "and", compile.Or: "or", compile.Xor: "xor",
	} {
		if found := object.BinaryOp(op).Stem(); found != stem {
			t.Errorf("%s is run as %s", stem, found)
		}
	}
	for op, stem := range map[compile.CompareOp]string{
		compile.Lt: "lt", compile.Le: "le", compile.Eq: "eq", compile.Ne: "ne", compile.Gt: "gt", compile.Ge: "ge",
	} {
		if found := object.CompareOp(op).Stem(); found != stem {
			t.Errorf("%s is run as %s", stem, found)
		}
	}
}
