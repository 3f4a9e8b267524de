package builtin

import "github.com/magneto/magneto/internal/python/object"

var mappingProxyType = object.NewType("mappingproxy", object.ObjectType).Final()

// A mappingProxy is a read-only view of a mapping.
type mappingProxy struct{ mapping value }

// NewMappingProxy returns a read-only view of a mapping.
func NewMappingProxy(mapping object.Value) object.Value { return &mappingProxy{mapping} }

func (*mappingProxy) Type() *object.Type { return mappingProxyType }

func (p *mappingProxy) Fields() []any { return []any{&p.mapping} }

func init() {
	table := members{
		"__new__":  object.Constructor(newMappingProxy),
		"__hash__": object.None,
		"__repr__": object.Method0(func(t *thread, p *mappingProxy) (value, error) {
			return containerRepr(t, p, "mappingproxy(", []value{p.mapping}, ")")
		}),
	}
	for _, name := range []string{
		"__len__", "__getitem__", "__contains__", "__iter__", "__reversed__", "__str__", "__or__", "__ror__",
		"get", "keys", "values", "items", "copy",
	} {
		table[name] = object.Method(func(t *thread, p *mappingProxy, args object.Args) (value, error) {
			return object.CallMethod(t, p.mapping, name, args.Values...)
		})
	}
	define(mappingProxyType, table, object.Comparisons(compareProxy))
}

func compareProxy(t *thread, op object.CompareOp, p *mappingProxy, other value) (value, error) {
	return object.Compare(t, op, p.mapping, other)
}

func newMappingProxy(t *thread, _ *object.Type, args object.Args) (value, error) {
	var mapping value
	if err := args.Unpack(t, "mappingproxy(mapping)", &mapping); err != nil {
		return nil, err
	}
	isSequence := object.HasType(mapping, object.ListType) || object.HasType(mapping, object.TupleType)
	if isSequence || mapping.Type().Slot(t, object.SlotGetItem) == nil {
		return nil, object.TypeError.Errorf(
			"mappingproxy() argument must be a mapping, not %s", object.TypeName(mapping))
	}
	return NewMappingProxy(mapping), nil
}
