package torch

import (
	"slices"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/bind"
	"github.com/magneto/magneto/internal/torch/meta"
)

// dtypeArg is a target of unpack for a dtype or None.
type dtypeArg struct{ dense.DType }

func (d *dtypeArg) Unpack(_ *object.Thread, v object.Value) error {
	dtype, ok := meta.AsDType(v)
	if !ok && v != object.None {
		return object.TypeError.Errorf("argument 'dtype' must be torch.dtype, not %s", object.TypeName(v))
	}
	d.DType = dtype
	return nil
}

// formatArg is a target of unpack for a memory format or None.
type formatArg struct{ ops.MemoryFormat }

func (f *formatArg) Unpack(_ *object.Thread, v object.Value) error {
	format, ok := meta.AsFormat(v)
	if !ok && v != object.None {
		return object.TypeError.Errorf("argument 'memory_format' must be torch.memory_format, not %s",
			object.TypeName(v))
	}
	f.MemoryFormat = format
	return nil
}

// takeOptions checks the keywords that all factories share, and gives the other arguments.
func takeOptions(t *object.Thread, args object.Args) (options bind.Options, rest object.Args) {
	rest.Values = slices.Clip(args.Positional())
	for i, name := range args.Names {
		if value := args.Keywords()[i]; !options.Take(name, value) {
			rest.Values, rest.Names = append(rest.Values, value), append(rest.Names, name)
		}
	}
	options.Check(t)
	return options, rest
}
