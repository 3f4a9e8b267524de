package bind

import (
	"slices"
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
)

// Namespace is a place where Python finds operators: a module, or the methods of tensors.
type Namespace map[string]*Function

// prefixes mark the names that belong to one module only, and are dropped there.
var prefixes = map[ops.Variant]string{ops.Linalg: "linalg_", ops.Special: "special_", ops.FFT: "fft_"}

var variants = []ops.Variant{ops.Function, ops.Method, ops.NN, ops.Linalg, ops.Special, ops.FFT}

// Namespaces sorts the operator table by variant.
var Namespaces = sync.OnceValue(func() map[ops.Variant]Namespace {
	namespaces := map[ops.Variant]Namespace{}
	for _, variant := range variants {
		namespaces[variant] = Namespace{}
	}
	for _, op := range ops.All() {
		for _, name := range append([]string{op.Name}, op.Aliases...) {
			name, places := placesOf(name, op.Variants)
			for _, variant := range variants {
				if places&variant != 0 {
					namespaces[variant].add(name, op, variant == ops.Method)
				}
			}
		}
	}
	return namespaces
})

func placesOf(name string, declared ops.Variant) (string, ops.Variant) {
	for _, variant := range variants[3:] {
		if short, ok := strings.CutPrefix(name, prefixes[variant]); ok {
			return short, variant
		}
	}
	return name, declared
}

func (n Namespace) add(name string, op *ops.Op, method bool) {
	if n[name] == nil {
		n[name] = &Function{name: name, method: method}
	}
	if f := n[name]; !slices.Contains(f.overloads, op) {
		f.overloads = append(f.overloads, op)
	}
}

// Members gives the natives. The module is where __torch_function__ is told that they live, or "" for methods.
func (n Namespace) Members(module string) object.Members {
	members := make(object.Members, len(n))
	for name, f := range n {
		members[name] = Native(module, name, f.Call)
	}
	return members
}

// Overloads gives every operator of a name, wherever Python finds it.
func Overloads(name string) []*ops.Op {
	var found []*ops.Op
	for _, op := range ops.All() {
		if op.Name == name || slices.Contains(op.Aliases, name) {
			found = append(found, op)
		}
	}
	return found
}
