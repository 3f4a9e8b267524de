package autograd

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// looseAlias describes a tensor that shares its origin's memory, but cannot be derived from it as a plain window.
type looseAlias struct {
	origin *ops.Tensor
	// cause says why a write through it could not reach the origin's history. It is empty for a view between complex
	// and real numbers, whose writes are passed on.
	cause string
}

func loosen(alias, origin *ops.Tensor, cause string) {
	if alias != origin {
		historyOf(alias).loose = &looseAlias{origin, cause}
	}
}

// looseAliasOf gives the loose alias that t is, or is a view of, or nil.
func looseAliasOf(t *ops.Tensor) *looseAlias {
	if base := baseOf(t); base != nil {
		t = base
	}
	if loose := peek(t).loose; loose != nil && loose.origin.Storage == t.Storage {
		return loose
	}
	return nil
}

// passOnWrite gives a complex or real view's new history to its origin, which holds the same numbers.
func passOnWrite(r Runner, alias *ops.Tensor) {
	switch loose := looseAliasOf(alias); {
	case loose == nil || loose.cause != "":
	case alias.DType.IsComplex():
		Rebase(r, loose.origin, ops.Bind(r, alias).ViewAsReal().Tensor())
	default:
		Rebase(r, loose.origin, ops.Bind(r, alias).ViewAsComplex().Tensor())
	}
}

func (a *looseAlias) checkWritable(modes *Modes) {
	if a.cause == "" {
		CheckWritable(modes, a.origin)
		return
	}
	diag.Raise(diag.Runtime, "A view %s and is being modified inplace with grad mode enabled, which would give wrong "+
		"gradients. Clone it first, or write to it under torch.no_grad().", a.cause)
}

// checkUntapedWrite refuses a write that involves no gradient itself, but changes a tensor that has one.
func checkUntapedWrite(modes *Modes, written any) {
	if t, ok := written.(*ops.Tensor); ok {
		if loose := looseAliasOf(t); loose != nil && RequiresGrad(loose.origin) {
			loose.checkWritable(modes)
		}
	}
}

// WriteRefusal gives the reason why a tensor may not be written to in grad mode although it is no leaf, or "".
func WriteRefusal(t *ops.Tensor) string {
	if loose := looseAliasOf(t); loose != nil && RequiresGrad(loose.origin) {
		return loose.cause
	}
	return ""
}

// RefuseWrites gives a compiled call's result the WriteRefusal of the recorded one, whose origin is gone.
func RefuseWrites(t *ops.Tensor, cause string) {
	origin := detached(t)
	SetEdge(origin, Edge{Node: NewNode("Origin", relay{}, nil, nil)})
	loosen(t, origin, cause)
}
