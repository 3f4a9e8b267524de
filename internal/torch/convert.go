package torch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// conversion is what Tensor.to was asked for.
type conversion struct {
	device      object.Value
	dtype       dtypeArg
	format      formatArg
	nonBlocking bool
	copies      bool
}

func parseConversion(t *object.Thread, args object.Args) (c conversion) {
	const tail = "non_blocking?, copy?, *, memory_format?)"
	first := args.Keyword("tensor")
	if len(args.Positional()) > 0 {
		first = args.Values[0]
	}
	if other, ok := first.(*pytensor.Tensor); ok {
		unpack(t, args, "to(tensor, "+tail, &other, &c.nonBlocking, &c.copies, &c.format)
		c.device, c.dtype.DType = meta.CPU, other.Read(t).DType
	} else if _, ok := meta.AsDType(first); ok {
		unpack(t, args, "to(dtype, non_blocking?, copy?, *, memory_format?, device?)",
			&c.dtype, &c.nonBlocking, &c.copies, &c.format, &c.device)
	} else {
		unpack(t, args, "to(device?, dtype?, "+tail, &c.device, &c.dtype, &c.nonBlocking, &c.copies, &c.format)
	}
	if !object.IsNone(c.device) && !meta.IsDevice(c.device) {
		diag.Raise(diag.Type, "to() received an invalid combination of arguments - got (%s), "+
			"but expected a device, a dtype or a tensor", object.TypeName(c.device))
	}
	meta.RequireCPU(t, c.device)
	return c
}

// apply gives x itself if it is already as asked.
func (c conversion) apply(t *object.Thread, x *pytensor.Tensor) object.Value {
	value := x.Value(t)
	dtype, format := cmp.Or(c.dtype.DType, value.DType()), c.format.MemoryFormat
	inFormat := format == ops.NoFormat || format == ops.PreserveFormat || format == ops.SuggestFormat(value.Layout())
	if dtype == value.DType() && inFormat && !c.copies {
		return x
	}
	return wrap(t, value.ToCopy(dtype, format))
}

func to(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	return parseConversion(t, args).apply(t, x)
}

// parseTo is for Module.to, which takes the same arguments.
func parseTo(t *object.Thread, args object.Args) object.Value {
	c := parseConversion(t, args)
	device := object.None
	if !object.IsNone(c.device) {
		device = meta.CPU
	}
	dtype, format := meta.DType(c.dtype.DType), meta.Format(c.format.MemoryFormat)
	return object.NewTuple(device, dtype, object.Bool(c.nonBlocking), format)
}

// casts are the methods that are named after a dtype. NoDType keeps the tensor's.
var casts = map[string]dense.DType{
	"bool": dense.Bool, "byte": dense.Uint8, "char": dense.Int8, "short": dense.Int16, "int": dense.Int32,
	"long": dense.Int64, "half": dense.Float16, "bfloat16": dense.BFloat16, "float": dense.Float32,
	"double": dense.Float64, "chalf": dense.Complex32, "cfloat": dense.Complex64, "cdouble": dense.Complex128,
	"cpu": dense.NoDType,
}

func cast(name string, dtype dense.DType) method {
	signature := name + "(*, memory_format?)"
	return func(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
		c := conversion{dtype: dtypeArg{dtype}}
		unpack(t, args, signature, &c.format)
		return c.apply(t, x)
	}
}

func typeAs(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	var other *pytensor.Tensor
	unpack(t, args, "type_as(other)", &other)
	return conversion{dtype: dtypeArg{other.Read(t).DType}}.apply(t, x)
}

func legacyTypeName(dtype dense.DType) string { return "torch." + dtype.ATenName() + "Tensor" }

// legacyType is Tensor.type: it names the type, or converts to a dtype, a class such as FloatTensor, or its name.
func legacyType(t *object.Thread, x *pytensor.Tensor, args object.Args) object.Value {
	var wanted object.Value
	var c conversion
	unpack(t, args, "type(dtype??, non_blocking?, *, memory_format?)", &wanted, &c.nonBlocking, &c.format)
	if wanted == nil {
		return object.NewStr(legacyTypeName(x.Read(t).DType))
	}
	c.dtype.DType = legacyDType(t, wanted)
	return c.apply(t, x)
}

func legacyDType(t *object.Thread, v object.Value) dense.DType {
	if dtype, ok := meta.AsDType(v); ok {
		return dtype
	}
	name, isName := object.As[*object.Str](v)
	if class, ok := v.(*object.Type); ok {
		name, isName = object.NewStr(class.FullName(t)), true
	}
	if !isName {
		diag.Raise(diag.Type, "dtype must be a type, str, or dtype object")
	}
	if kind, onGPU := strings.CutPrefix(name.String(), "torch.cuda."); onGPU {
		meta.RequireCPU(t, object.NewStr("cuda"))
		name = object.NewStr("torch." + kind)
	}
	if name.String() == "torch.Tensor" {
		return pytensor.Context(t).DefaultDType
	}
	at := slices.IndexFunc(dense.DTypes(), func(d dense.DType) bool { return legacyTypeName(d) == name.String() })
	if at < 0 {
		diag.Raise(diag.Value, "invalid type: '%s'", name)
	}
	return dense.DTypes()[at]
}

func moveTo(device string) method {
	return func(t *object.Thread, x *pytensor.Tensor, _ object.Args) object.Value {
		meta.RequireCPU(t, object.NewStr(device))
		return x
	}
}

func resultType(t *object.Thread, args object.Args) object.Value {
	var a, b object.Value
	unpack(t, args, "result_type(tensor, other)", &a, &b)
	return meta.DType(ops.ResultType(operand(t, a), operand(t, b)))
}

func twoDTypes(t *object.Thread, args object.Args, signature string) (dense.DType, dense.DType) {
	var a, b dtypeArg
	unpack(t, args, signature, &a, &b)
	if a.DType == dense.NoDType || b.DType == dense.NoDType {
		diag.Raise(diag.Type, "%s takes two dtypes, not None", signature)
	}
	return a.DType, b.DType
}

func init() {
	for name, dtype := range casts {
		addMethods(map[string]method{name: cast(name, dtype)})
	}
	addMethods(map[string]method{
		"to": to, "type": legacyType, "type_as": typeAs, "cuda": moveTo("cuda"), "xpu": moveTo("xpu"),
	})
	addDirect(internals, map[string]pytensor.Body{"_parse_to": parseTo})
	addFunctions(map[string]pytensor.Body{
		"result_type": resultType,
		"promote_types": func(t *object.Thread, args object.Args) object.Value {
			return meta.DType(ops.PromoteTypes(twoDTypes(t, args, "promote_types(type1, type2)")))
		},
		"can_cast": func(t *object.Thread, args object.Args) object.Value {
			return object.Bool(dense.CanCast(twoDTypes(t, args, "can_cast(from_, to)")))
		},
	})
}
