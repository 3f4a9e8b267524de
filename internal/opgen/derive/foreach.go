package derive

import (
	"strings"

	"github.com/magneto/magneto/internal/ops/schema"
)

const foreachPrefix = "_foreach_"

// foreach gives a list operator the formulas of the operator that it applies to each item.
func (t *table) foreach(list *schema.Schema) *Info {
	single := t.reference(list)
	if single == nil || list.Form() == schema.InPlace {
		return single
	}

	renamed := map[string]string{"grad": "grads"}
	for i, param := range list.Inputs() {
		for _, suffix := range []string{"", "_p", "_t"} {
			renamed[single.Params[i].Name+suffix] = param.Name + suffix
		}
	}
	return &Info{
		Schema: list, Entry: single.Entry,
		Backward: rename(single.Backward, renamed), Forward: rename(single.Forward, renamed),
	}
}

// reference finds the single-tensor entry. An in-place list may use an in-place entry, if there is no functional one.
func (t *table) reference(list *schema.Schema) *Info {
	var mutating *Info
	for _, info := range t.all {
		switch {
		case info.BaseName() != strings.TrimPrefix(list.BaseName(), foreachPrefix) || !appliesToItems(list, info.Schema):
		case info.Form() == schema.Functional:
			return info
		case mutating == nil && list.Form() == schema.InPlace:
			mutating = info
		}
	}
	return mutating
}

func appliesToItems(list, single *schema.Schema) bool {
	listed, params := list.Inputs(), single.Inputs()
	// A list operator may leave out a trailing alpha.
	if len(params) == len(listed)+1 && params[len(listed)].Name == "alpha" {
		params = params[:len(listed)]
	}
	if len(params) != len(listed) {
		return false
	}
	for i, param := range params {
		whole := listed[i].Type.Plain()
		if want := param.Type.Plain(); want != whole && want != whole.Element() {
			return false
		}
	}
	return true
}

func rename(formulas []Formula, renamed map[string]string) []Formula {
	nameFor := func(name string) string {
		if other, found := renamed[name]; found {
			return other
		}
		return name
	}

	copies := make([]Formula, len(formulas))
	for i, formula := range formulas {
		copies[i] = Formula{Definition{Text: formula.Text}, map[string]Use{}}
		for _, name := range formula.Names {
			copies[i].Names = append(copies[i].Names, nameFor(name))
		}
		for name, use := range formula.Uses {
			copies[i].Uses[nameFor(name)] = use
		}
	}
	return copies
}
