package derive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/ops/schema"
)

// Function is an operator to be analysed.
type Function struct {
	*schema.Schema
	// Abstract is set if it has a kernel of its own, so that it cannot be differentiated through a decomposition.
	Abstract bool
	// Generated is set for a functional form that was made from a mutating operator.
	Generated bool

	// Info is the entry that serves it, or nil. Analyze sets it.
	Info *Info
}

// Analyze finds the entry that serves each function.
func Analyze(functions []*Function, entries []*Entry, language Language) error {
	t := table{byName: map[string]*Info{}, functional: map[string]*Info{}, mutating: map[string]*Info{}}
	schemas := map[string]*schema.Schema{}
	for _, f := range functions {
		schemas[f.FullName()] = f.Schema
	}

	for _, entry := range entries {
		name, _, _ := strings.Cut(entry.Name, "(")
		if schemas[name] == nil {
			return fmt.Errorf("%s: the entry %s matches no operator", entry.Place, name)
		}
		if t.byName[name] != nil {
			return fmt.Errorf("%s: %s has two entries", entry.Place, name)
		}
		info, err := newInfo(entry, schemas[name], language)
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Place, err)
		}
		t.add(info)
	}

	t.addViewCopies(functions)
	for _, f := range functions {
		f.Info = t.find(f)
	}
	return nil
}

// table indexes entries by name and by the signature that an overload's forms share.
type table struct {
	all                          []*Info
	byName, functional, mutating map[string]*Info
}

func (t *table) add(info *Info) {
	t.all = append(t.all, info)
	t.byName[info.FullName()] = info
	if info.Form() == schema.Functional {
		t.functional[info.Signature()] = info
	} else {
		t.mutating[info.Signature()] = info
	}
}

// addViewCopies gives permute_copy the formulas of permute.
func (t *table) addViewCopies(functions []*Function) {
	for _, f := range functions {
		name, isCopy := strings.CutSuffix(f.Name, "_copy")
		if !isCopy || f.Form() != schema.Functional || t.byName[f.FullName()] != nil {
			continue
		}
		original := *f.Schema
		original.Name = name
		if view := t.functional[original.Signature()]; view != nil && view.Results[0].Type.Alias != "" {
			copied := *view
			copied.Schema = f.Schema
			t.add(&copied)
		}
	}
}

func (t *table) find(f *Function) *Info {
	switch signature := f.Signature(); {
	case t.byName[f.FullName()] != nil:
		return t.byName[f.FullName()]
	case strings.HasPrefix(f.Name, foreachPrefix):
		return t.foreach(f.Schema)
	case t.functional[signature] != nil:
		return t.functional[signature]
	case f.Generated:
		return t.mutating[signature]
	}
	return nil
}

// UsesFormula is true if the function is differentiated as a whole (torchgen's use_derived),
// and false if it is differentiated through its decomposition (use_type).
func (f *Function) UsesFormula() bool {
	return f.Abstract || f.Info != nil && len(f.Info.Backward) > 0
}

// DifferentiableOutputs lists the positions of the results that have gradients.
func (f *Function) DifferentiableOutputs() []int {
	var outputs []int
	info := f.Info
	for i, name := range f.ResultNames() {
		switch {
		case info != nil && info.OutputDifferentiability != nil:
			if info.OutputDifferentiability[i] {
				outputs = append(outputs, i)
			}
		case f.Results[i].Type.Base != schema.Tensor:
		case info == nil:
			outputs = append(outputs, i)
		case !slices.Contains(info.NonDifferentiable, name) && (outputs == nil || !info.Uses("grad")):
			outputs = append(outputs, i)
		}
	}
	return outputs
}

// NeedsOriginalSelf reports whether an in-place form must keep its argument's old value for a forward formula.
func (f *Function) NeedsOriginalSelf() bool {
	readsOldValue := func(formula Formula) bool {
		return max(formula.Uses["self_p"], formula.Uses["original_self_p"], formula.Uses["original_self_t"]) != Unused
	}
	return f.Form() == schema.InPlace && f.Info != nil && slices.ContainsFunc(f.Info.Forward, readsOldValue)
}
