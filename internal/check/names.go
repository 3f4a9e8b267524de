package check

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/syntax"
)

// target is a module of Magneto's own, or something in one, with its dotted name. The zero value is anything else.
type target struct {
	name  string
	value object.Value
}

type scope struct {
	outer *scope
	names map[string]target
	// stars are the modules from which all names were imported.
	stars               []target
	isFunction, isClass bool
}

func newScope(outer *scope) *scope { return &scope{outer: outer, names: map[string]target{}} }

// forFunctions gives the scope that a function defined in this one sees.
func (s *scope) forFunctions() *scope {
	for s.isClass {
		s = s.outer
	}
	return s
}

func (w *walker) lookUp(name string) target {
	for s := w.scope; s != nil; s = s.outer {
		if bound, ok := s.names[name]; ok {
			return bound
		}
		for _, module := range s.stars {
			if found, lack := w.member(module, name); lack == nil && w.whyUnusable(found) == "" {
				return found
			}
		}
	}
	return target{}
}

// resolve visits an expression, and gives what it stands for.
func (w *walker) resolve(e syntax.Expr) target {
	switch n := e.(type) {
	case *syntax.Name:
		return w.lookUp(n.ID)
	case *syntax.Attribute:
		found, lack := w.member(w.resolve(n.Value), n.Name)
		w.report(atItsEnd(n), lack)
		return found
	}
	w.visit(e)
	return target{}
}

func atItsEnd(n syntax.Node) syntax.Span { return syntax.Span{Line: n.Pos().EndLine} }

func (w *walker) use(e syntax.Expr) target {
	used := w.resolve(e)
	if reason := w.whyUnusable(used); reason != "" && !w.mentioning {
		w.report(atItsEnd(e), &Finding{
			Kind: Unusable, Name: used.name, Message: used.name + " raises an error when it is used: " + reason,
		})
	}
	return used
}

func (w *walker) call(n *syntax.Call) {
	callee := w.use(n.Func)
	if method, ok := n.Func.(*syntax.Attribute); ok && callee.value == nil {
		w.report(atItsEnd(method), w.absentMethod(method.Name))
	}
	if callee.name == "importlib.import_module" && len(n.Args) == 1 {
		w.importLiteral(n.Args[0])
	}

	builtin, _ := n.Func.(*syntax.Name)
	for i, arg := range n.Args {
		if i == 1 && builtin != nil && (builtin.ID == "isinstance" || builtin.ID == "issubclass") {
			w.mention(arg)
		} else {
			w.visit(arg)
		}
	}
	for _, keyword := range n.Keywords {
		w.visit(keyword.Value)
	}
}

// member gives an attribute, or says that it is missing.
func (c *checker) member(owner target, name string) (target, *Finding) {
	if !hasFixedMembers(owner) || name == "__file__" {
		return target{}, nil
	}
	dotted := owner.name + "." + name
	value, err := object.LookupAttr(c.t, owner.value, name)
	if _, isModule := object.As[*object.Module](owner.value); value == nil && isModule {
		value, _ = c.t.Import(dotted) // a submodule, which some file may import
	}

	switch {
	case value != nil:
		return target{dotted, value}, nil
	case err != nil:
		return target{}, &Finding{Kind: Absent, Name: dotted, Message: dotted + " is missing: " + messageOf(err)}
	}
	return target{}, &Finding{Kind: Absent, Name: dotted, Message: "Magneto has no " + dotted}
}

// hasFixedMembers leaves out variables such as sys.stdout, which may be anything by the time that they are used.
func hasFixedMembers(owner target) bool {
	if owner.value == nil || owner.value == object.None {
		return false
	}
	_, isModule := object.As[*object.Module](owner.value)
	_, isClass := object.As[*object.Type](owner.value)
	return isModule || isClass || strings.HasPrefix(owner.name, "torch.")
}

// whyUnusable gives the reason that one of _unavailable's placeholders has, or "".
func (c *checker) whyUnusable(used target) string {
	if used.value == nil || used.value.Type().Name != "Placeholder" {
		return ""
	}
	reason, _ := object.LookupAttr(c.t, used.value, "_reason")
	if text, ok := reason.(*object.Str); ok {
		return text.String()
	}
	return ""
}

// tensorMethods are methods of PyTorch's tensors that Magneto's may lack, and that few other objects have.
var tensorMethods = []string{
	"apply_", "ccol_indices", "coalesce", "col_indices", "conj_physical_", "crow_indices", "dense_dim",
	"dequantize", "dim_order", "int_repr", "is_coalesced", "is_inference", "map2_", "map_", "new_empty_strided",
	"polygamma_", "q_per_channel_axis", "q_per_channel_scales", "q_per_channel_zero_points", "q_scale", "q_zero_point",
	"qscheme", "record_stream", "resize_as", "row_indices", "sparse_dim", "sparse_mask", "storage_type", "to_dense",
	"to_mkldnn", "to_padded_tensor", "to_sparse", "to_sparse_coo", "to_sparse_csr",
}

// absentMethod goes by the name alone, since only running a program tells which of its values are tensors.
func (c *checker) absentMethod(name string) *Finding {
	if !slices.Contains(tensorMethods, name) {
		return nil
	}
	tensor, err := c.t.ImportFrom("torch", "Tensor")
	if _, lack := c.member(target{"torch.Tensor", tensor}, name); err != nil || lack == nil {
		return nil
	}
	return &Finding{Kind: Method, Name: "." + name, Message: "if this is a tensor, Magneto has no torch.Tensor." + name}
}

// messageOf gives a Python error without its class.
func messageOf(err error) string {
	if _, message, found := strings.Cut(err.Error(), ": "); found {
		return message
	}
	return err.Error()
}
