package bind

import (
	"fmt"
	"strings"
	"sync"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/ops/schema"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// Argument gives the Python value for an operator's argument that is no tensor, and holds no symbol.
func Argument(t *object.Thread, value any) object.Value {
	switch value := value.(type) {
	case string:
		return object.NewStr(value)
	case ops.MemoryFormat:
		return meta.Format(value)
	case *dense.Generator:
		return meta.Generator(value)
	}
	return result(t, value)
}

// results gives what an operator returned as one Python value.
func results(t *object.Thread, op *ops.Op, values []any) object.Value {
	switch len(values) {
	case 0:
		return object.None
	case 1:
		return result(t, values[0])
	}
	tuple := resultTuple(t, values)
	if hasNamedResults(op) {
		return object.NewInstance(t, ReturnTypes()[op.Name], tuple)
	}
	return tuple
}

func result(t *object.Thread, value any) object.Value {
	switch value := value.(type) {
	case *ops.Tensor:
		return pytensor.Wrap(t, value)
	case []*ops.Tensor:
		return resultTuple(t, value)
	case nil:
		return object.None
	case bool:
		return object.Bool(value)
	case int:
		return object.Int(value)
	case []int:
		return resultTuple(t, value)
	case float64:
		return object.Float(value)
	case graph.Int:
		return pytensor.FromInt(t, value)
	case []graph.Int:
		return meta.Size(t, value)
	case graph.Scalar:
		return pytensor.FromScalar(t, value)
	case dense.DType:
		return meta.DType(value)
	}
	panic(fmt.Sprintf("an operator returned a %T", value))
}

func resultTuple[T any](t *object.Thread, values []T) *object.Tuple {
	return object.TupleOf(values, func(value T) object.Value { return result(t, value) })
}

func hasNamedResults(op *ops.Op) bool { return len(op.Results) > 1 && op.Results[0].Name != "" }

// ReturnTypes gives the named tuples of torch.return_types, by the name of the operator.
var ReturnTypes = sync.OnceValue(func() map[string]*object.Type {
	types := map[string]*object.Type{}
	for _, op := range ops.All() {
		if hasNamedResults(op) && types[op.Name] == nil {
			types[op.Name] = newReturnType(op.Name, op.Results)
		}
	}
	return types
})

func newReturnType(name string, fields []schema.Field) *object.Type {
	class := object.NewType("torch.return_types."+name, object.TupleType).Final()
	names := object.TupleOf(fields, func(field schema.Field) *object.Str { return object.NewStr(field.Name) })
	members := object.Members{
		"__match_args__": names,
		"n_fields":       object.Int(len(fields)),
		"__new__": object.Constructor(func(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
			return newResults(t, class, len(fields), args)
		}),
		"__repr__": object.Method0(func(t *object.Thread, self *object.Tuple) (object.Value, error) {
			return object.Text(describeResults(t, class, fields, self.Items))
		}),
		"__reduce__": object.Method0(func(_ *object.Thread, self *object.Tuple) (object.Value, error) {
			return object.NewTuple(class, object.NewTuple(self)), nil
		}),
	}
	for i, field := range fields {
		members[field.Name] = object.Getter(func(_ *object.Thread, self *object.Tuple) (object.Value, error) {
			return self.Items[i], nil
		})
	}
	return class.Define(object.Pure(members))
}

func newResults(t *object.Thread, class *object.Type, count int, args object.Args) (object.Value, error) {
	var sequence object.Value
	if err := args.Unpack(t, class.Name+"(sequence)", &sequence); err != nil {
		return nil, err
	}
	items, err := object.Collect(t, sequence)
	if err == nil && len(items) != count {
		err = object.TypeError.Errorf("%s() takes a %d-sequence (%d-sequence given)",
			class.FullName(t), count, len(items))
	}
	return object.NewTuple(items...), err
}

func describeResults(
	t *object.Thread, class *object.Type, fields []schema.Field, items []object.Value,
) (string, error) {
	var parts []string
	for i, item := range items {
		text, err := object.Repr(t, item)
		if err != nil {
			return "", err
		}
		parts = append(parts, fields[i].Name+"="+text)
	}
	return class.FullName(t) + "(\n" + strings.Join(parts, ",\n") + ")", nil
}
