package torch

import (
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// reading is a fact about a tensor that needs none of its data.
type reading func(t *object.Thread, x *ops.Tensor) object.Value

func always(v object.Value) reading {
	return func(*object.Thread, *ops.Tensor) object.Value { return v }
}

func rank(_ *object.Thread, x *ops.Tensor) object.Value     { return object.Int(x.Rank()) }
func numel(t *object.Thread, x *ops.Tensor) object.Value    { return pytensor.FromInt(t, x.Numel()) }
func itemSize(_ *object.Thread, x *ops.Tensor) object.Value { return object.Int(x.DType.Size()) }

var attributes = map[string]reading{
	"shape":    func(t *object.Thread, x *ops.Tensor) object.Value { return meta.Size(t, x.Sizes) },
	"dtype":    func(_ *object.Thread, x *ops.Tensor) object.Value { return meta.DType(x.DType) },
	"ndim":     rank,
	"itemsize": itemSize,
	"nbytes": func(t *object.Thread, x *ops.Tensor) object.Value {
		return pytensor.FromInt(t, x.Numel().Mul(graph.N(x.DType.Size())))
	},
	"device": always(meta.CPU),
	"layout": always(meta.Strided),
	"is_cpu": always(object.True),
}

// otherKinds are the kinds of tensor that PyTorch has and Magneto does not. Each has an attribute is_KIND.
var otherKinds = strings.Fields("cuda meta mps xpu xla mkldnn nested quantized sparse sparse_csr")

// queries are methods without arguments. Those marked true are functions of torch as well.
var queries = []struct {
	names    string
	function bool
	read     reading
}{
	{"dim ndimension", false, rank},
	{"numel", true, numel},
	{"nelement", false, numel},
	{"element_size", false, itemSize},
	{"storage_offset", false, func(t *object.Thread, x *ops.Tensor) object.Value {
		return pytensor.FromInt(t, x.Offset)
	}},
	{"is_floating_point", true, ofDType(dense.DType.IsFloat)},
	{"is_complex", true, ofDType(dense.DType.IsComplex)},
	{"is_signed", true, ofDType(dense.DType.IsSigned)},
	{"is_conj is_neg", true, always(object.False)},
	{"is_pinned is_shared", false, always(object.False)},
	{"get_device", true, always(object.Int(-1))},
}

func ofDType(test func(dense.DType) bool) reading {
	return func(_ *object.Thread, x *ops.Tensor) object.Value { return object.Bool(test(x.DType)) }
}

// dimension reads the optional argument of size and stride.
func dimension(t *object.Thread, x *ops.Tensor, signature string, args object.Args) (dim int, given bool) {
	if len(args.Values) == 0 {
		return 0, false
	}
	value := args.Values[0]
	if len(args.Values) > 1 || len(args.Names) > 0 {
		value = unpackOne(t, args, signature)
	}
	if value == object.None {
		return 0, false
	}
	dim = pytensor.Must(object.Index(t, value))
	if x.Rank() == 0 {
		diag.Raise(diag.Index, "Dimension specified as %d but tensor has no dimensions", dim)
	}
	return ops.WrapDim(dim, x.Rank()), true
}

func unpackOne(t *object.Thread, args object.Args, signature string) (value object.Value) {
	unpack(t, args, signature, &value)
	return value
}

func size(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	tensor := x.Read(t)
	if dim, given := dimension(t, tensor, "size(dim)", args); given {
		return pytensor.FromInt(t, tensor.Sizes[dim])
	}
	return meta.Size(t, tensor.Sizes)
}

func stride(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	tensor := x.Read(t)
	if dim, given := dimension(t, tensor, "stride(dim)", args); given {
		return pytensor.FromInt(t, tensor.Strides[dim])
	}
	return pytensor.FromInts(t, tensor.Strides)
}

func isContiguous(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	var format formatArg
	unpack(t, args, "is_contiguous(*, memory_format?)", &format)
	return object.Bool(format.Holds(x.Read(t).Layout))
}

func length(t *object.Thread, x *pytensor.Tensor) object.Value {
	tensor := x.Read(t)
	if tensor.Rank() == 0 {
		diag.Raise(diag.Type, "len() of a 0-d tensor")
	}
	return pytensor.FromInt(t, tensor.Sizes[0])
}

func isSameSize(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	var other *pytensor.Tensor
	unpack(t, args, "is_same_size(other)", &other)
	return object.Bool(graph.Equal(x.Read(t).Sizes, other.Read(t).Sizes))
}

func isAliasOf(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	var other *pytensor.Tensor
	unpack(t, args, "_is_alias_of(other)", &other)
	return object.Bool(x.Read(t).Storage == other.Read(t).Storage)
}

func addAttribute(name string, read reading) {
	methods[name] = object.Getter(func(t *object.Thread, x *pytensor.Tensor) (object.Value, error) {
		return read(t, x.Read(t)), nil
	})
	object.Pure(object.Members{name: methods[name]})
}

// addAsFunction lets a method be called as torch.name(input, ...).
func addAsFunction(name string, body method) {
	addFunctions(map[string]pytensor.Body{name: func(t *object.Thread, args object.Args) object.Value {
		if len(args.Values) > 0 && (len(args.Positional()) > 0 || args.Names[0] == "input") {
			if x, ok := args.Values[0].(*pytensor.Tensor); ok {
				names := args.Names[max(len(args.Names)-len(args.Values)+1, 0):]
				return body(t, x, object.Args{Values: args.Values[1:], Names: names})
			}
		}
		diag.Raise(diag.Type, "%s(): argument 'input' (position 1) must be Tensor", name)
		return nil
	}})
}

func init() {
	for name, read := range attributes {
		addAttribute(name, read)
	}
	for _, kind := range otherKinds {
		addAttribute("is_"+kind, always(object.False))
	}
	for _, q := range queries {
		body := query(func(t *object.Thread, x *pytensor.Tensor) object.Value { return q.read(t, x.Read(t)) })
		for name := range strings.FieldsSeq(q.names) {
			addMethods(map[string]method{name: body})
			if q.function {
				addAsFunction(name, body)
			}
		}
	}
	addMethods(map[string]method{
		"size": size, "stride": stride, "is_contiguous": isContiguous, "is_same_size": isSameSize,
		"__len__": query(length),
	})
	addAsFunction("is_same_size", isSameSize)
	addAsFunction("_is_alias_of", isAliasOf)
}
