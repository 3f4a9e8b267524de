package autograd

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
)

// looseAlias describes a tensor that shares its origin's memory, but cannot be derived from it as a plain window.
// A write through it would change the origin's values and not its gradient.
type looseAlias struct {
	origin *ops.Tensor
	cause  string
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

func (a *looseAlias) refuse() {
	diag.Raise(diag.Runtime, "A view %s and is being modified inplace with grad mode enabled, which would give wrong "+
		"gradients. Clone it first, or write to it under torch.no_grad().", a.cause)
}

// checkUntapedWrite refuses a write that involves no gradient itself, but changes a tensor that has one.
func checkUntapedWrite(written any) {
	if t, ok := written.(*ops.Tensor); ok {
		if loose := looseAliasOf(t); loose != nil && RequiresGrad(loose.origin) {
			loose.refuse()
		}
	}
}
