package derive

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/magneto/magneto/internal/ops/schema"
)

func parse(t *testing.T, text string) *schema.Schema {
	s, err := schema.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func readEntries(t *testing.T, text string) []*Entry {
	var items []yaml.Node
	if err := yaml.Unmarshal([]byte(text), &items); err != nil {
		t.Fatal(err)
	}
	entries := make([]*Entry, len(items))
	for i := range items {
		var err error
		if entries[i], err = ReadEntry(fmt.Sprint("line ", items[i].Line), &items[i]); err != nil {
			t.Fatal(err)
		}
	}
	return entries
}

// row gives the operator, its strategy, the entry that serves it, its inputs with derivatives,
// its differentiable outputs, and its forward mode.
func row(f *Function) string {
	strategy, source, inputs, forward := "use_type", "", "", ""
	if f.UsesFormula() {
		strategy = "use_derived"
	}
	if f.Info != nil {
		source, inputs = f.Info.FullName(), strings.Join(f.Info.Differentiable(), ",")
		if f.NeedsOriginalSelf() {
			forward = "needs_original_self"
		} else if len(f.Info.Forward) > 0 {
			forward = "yes"
		}
	}
	var outputs []string
	for _, position := range f.DifferentiableOutputs() {
		outputs = append(outputs, f.ResultNames()[position])
	}
	return strings.Join([]string{f.FullName(), strategy, source, inputs, strings.Join(outputs, ","), forward}, "\t")
}

const sampleEntries = `
- name: warp
  self: grad * self
  result: auto_element_wise
- name: flip
  self: unflip(grad, self.sizes())
  result: auto_linear
- name: rank
  self: spread(grad, places)
`

func TestEachFormFindsItsEntry(t *testing.T) {
	tests := [][2]string{
		{"warp(Tensor self) -> Tensor", "warp use_derived warp self result yes"},
		{"warp_(Tensor(a!) self) -> Tensor(a!)", "warp_ use_derived warp self self needs_original_self"},
		{"warp.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)", "warp.out use_derived warp self out yes"},
		{"_foreach_warp(Tensor[] xs) -> Tensor[]", "_foreach_warp use_derived _foreach_warp xs result yes"},
		{"flip(Tensor(a) self) -> Tensor(a)", "flip use_derived flip self result yes"},
		{"flip_copy(Tensor self) -> Tensor", "flip_copy use_derived flip_copy self result yes"},
		{"rank(Tensor self) -> (Tensor values, Tensor places)", "rank use_derived rank self values"},
		{"twice(Tensor self) -> Tensor", "twice use_type result"},
	}
	var functions []*Function
	for _, test := range tests {
		functions = append(functions, &Function{Schema: parse(t, test[0])})
	}
	if err := Analyze(functions, readEntries(t, sampleEntries), cpp{}); err != nil {
		t.Fatal(err)
	}
	for i, test := range tests {
		if got := strings.Join(strings.Fields(row(functions[i])), " "); got != test[1] {
			t.Errorf("got %q, want %q", got, test[1])
		}
	}
	if use := functions[4].Info.Backward[0].Uses["self"]; use != Metadata {
		t.Errorf("flip saves %v of self, not its sizes only", use)
	}
}

func TestFaultyEntriesNameTheirLineAndCause(t *testing.T) {
	for entry, cause := range map[string]string{
		"{name: nothing}":                                        "matches no operator",
		"{name: f, third: grad}":                                 "no parameter or result named third",
		"{name: f, self: grad, other: 'grads[0]'}":               "mix grad",
		"{name: f, self: grad, result: self}":                    "ambiguous",
		"{name: f_, self: grad, result: self_p * self_t}":        "has overwritten",
		"{name: f, 'self, other': g, result: auto_element_wise}": "one differentiable input",
		"{name: f, output_differentiability: [true, false]}":     "2 items for 1 results",
	} {
		functions := []*Function{
			{Schema: parse(t, "f(Tensor self, Tensor other) -> Tensor")},
			{Schema: parse(t, "f_(Tensor(a!) self, Tensor other) -> Tensor(a!)")},
		}
		err := Analyze(functions, readEntries(t, "\n- "+entry), cpp{})
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want %q", entry, err, cause)
		}
	}
}
