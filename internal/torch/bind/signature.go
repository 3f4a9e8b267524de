package bind

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/schema"
	"github.com/magneto/magneto/internal/python/object"
)

// maxParameters bounds a schema, so that a call's arguments can be sorted on the stack.
const maxParameters = 24

// parameter is one field of a schema as Python sees it.
type parameter struct {
	kind
	field *schema.Field
	// keyword is its name in Python, where self is called input.
	keyword string
	// place is its position in the schema.
	place int
}

// signature is one overload as a function or as a method.
type signature struct {
	op *ops.Op
	// parameters are in Python's order, which for a method has self first.
	parameters []parameter
	positional int
	// spread is the position of a list that may be given as separate arguments, or -1.
	spread int
	method bool
}

func newSignature(op *ops.Op, method bool) *signature {
	s := &signature{op: op, spread: -1, method: method}
	for place := range op.Params {
		field := &op.Params[place]
		p := parameter{kindOf(field.Type, op.TakesNumbers && !field.Type.Mutable), field, field.Name, place}
		at := len(s.parameters)
		if field.Name == "self" {
			p.keyword = "input"
			if method {
				at = 0
			}
		}
		s.parameters = slices.Insert(s.parameters, at, p)
		if !field.KeywordOnly {
			s.positional++
		}
	}
	if last := s.positional - 1; last == s.first() && isIntList(s.parameters[last].field.Type) || takesTensors(op) {
		s.spread = last
	}
	return s
}

// scaleFirst are the operators that older programs call in the order add(self, alpha, other).
var scaleFirst = strings.Fields("add add_ sub sub_ addcmul addcmul_ addcdiv addcdiv_")

// withScaleFirst gives that older signature.
func (s signature) withScaleFirst() *signature {
	last := len(s.parameters) - 1
	s.parameters = slices.Concat(s.parameters[:1], s.parameters[last:], s.parameters[1:last])
	s.positional = len(s.parameters)
	return &s
}

func isIntList(typ schema.Type) bool {
	return typ.List && (typ.Base == schema.Int || typ.Base == schema.SymInt)
}

// variadic are the functions that take any number of tensors.
var variadic = strings.Fields(
	"atleast_1d atleast_2d atleast_3d block_diag broadcast_tensors cartesian_prod einsum meshgrid")

func takesTensors(op *ops.Op) bool {
	return slices.Contains(variadic, op.Name) && slices.ContainsFunc(op.Params, func(field schema.Field) bool {
		return field.Type.List && field.Type.Base == schema.Tensor
	})
}

// first is the position of the first parameter that a caller writes between the brackets.
func (s *signature) first() int {
	if s.method {
		return 1
	}
	return 0
}

// synonyms are the other names that a keyword goes by, most of them NumPy's.
var synonyms = map[string]string{
	"axis": "dim", "keepdims": "keepdim", "self": "input", "x": "input", "a": "input", "x1": "input", "x2": "other",
	"split_size_or_sections": "split_size", "A": "input",
}

func (s *signature) find(keyword string) int {
	for i := range s.parameters {
		if s.parameters[i].keyword == keyword {
			return i
		}
	}
	if synonym, ok := synonyms[keyword]; ok {
		return s.find(synonym)
	}
	return -1
}

// binding is a call's arguments, sorted by parameter. What was left out is nil.
type binding struct {
	values [maxParameters]object.Value
	out    object.Value
	Options
}

// refusal says why a call does not suit a signature.
type refusal struct {
	reason reason
	// at is the position of a parameter, or of a keyword among the call's names.
	at int
}

type reason uint8

const (
	accepted reason = iota
	tooMany
	unknownKeyword
	givenTwice
	missing
	wrongType
)

// match sorts the arguments into b and checks that each fits its parameter at least as well as wanted.
func (s *signature) match(t *object.Thread, args object.Args, wanted fit, b *binding) refusal {
	positional := args.Positional()
	if s.spreads(t, positional) {
		copy(b.values[:], positional[:s.spread])
		b.values[s.spread] = object.NewTuple(slices.Clone(positional[s.spread:])...)
	} else if len(positional) > s.positional {
		return refusal{reason: tooMany}
	} else {
		copy(b.values[:], positional)
	}

	for i, name := range args.Names {
		if why := s.place(name, args.Keywords()[i], b); why != accepted {
			return refusal{why, i}
		}
	}

	for i := range s.parameters {
		p, value := &s.parameters[i], b.values[i]
		switch {
		case value == nil && p.field.Default == "":
			return refusal{missing, i}
		case value == nil, value == object.None && p.field.Type.Optional:
		case p.fits(t, value) < wanted:
			return refusal{wrongType, i}
		}
	}
	return refusal{}
}

func (s *signature) spreads(t *object.Thread, positional []object.Value) bool {
	if s.spread < 0 || len(positional) <= s.spread {
		return false
	}
	if len(positional) == s.spread+1 && s.parameters[s.spread].field.Type.Length > 0 {
		return false
	}
	return elements[s.parameters[s.spread].field.Type.Base].fits(t, positional[s.spread]) != unfit
}

func (s *signature) place(name string, value object.Value, b *binding) reason {
	switch at := s.find(name); {
	case at >= 0 && b.values[at] != nil:
		return givenTwice
	case at >= 0:
		b.values[at] = value
	case name == "out" && !s.method && s.op.Kind != ops.InPlace:
		b.out = value
	case !s.op.IsFactory || !b.Take(name, value):
		return unknownKeyword
	}
	return accepted
}

// convert gives the operator's arguments.
func (s *signature) convert(t *object.Thread, b *binding) []any {
	args := make([]any, len(s.parameters))
	copy(args, s.op.Defaults)
	for i := range s.parameters {
		switch p, value := &s.parameters[i], b.values[i]; value {
		case nil:
		case object.None:
			args[p.place] = nil
		default:
			args[p.place] = p.convert(t, value)
		}
	}
	return args
}
