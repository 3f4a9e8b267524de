package torch

import (
	"math"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/show"
)

// printSettings is a runtime's print options. Only natives that break a graph touch it.
type printSettings struct{ options *show.Options }

func printOptions(t *object.Thread) *show.Options {
	settings := object.State[printSettings](t)
	if settings.options == nil {
		settings.options = new(show.Defaults())
	}
	return settings.options
}

// maxPrecision is more digits than any float has.
const maxPrecision = 1100

func setPrintOptions(t *object.Thread, args object.Args) object.Value {
	var profile string
	var scientific object.Value
	parse := func(o *show.Options) {
		unpack(t, args, "set_printoptions(precision??, threshold??, edgeitems??, linewidth??, profile??, sci_mode??)",
			&o.Precision, &o.Threshold, &o.EdgeItems, &o.LineWidth, &profile, &scientific)
	}
	options := *printOptions(t)
	parse(&options)
	if profile != "" {
		options = printProfile(profile, options)
		parse(&options) // what is given outranks the profile
	}
	if options.Precision < 0 || options.Precision > maxPrecision || options.EdgeItems < 0 {
		diag.Raise(diag.Value, "precision must be between 0 and %d, and edgeitems must not be negative", maxPrecision)
	}

	options.Notation = show.Automatic
	if scientific != nil {
		options.Notation = show.Fixed
		if pytensor.Must(object.Truth(t, scientific)) {
			options.Notation = show.Scientific
		}
	}
	*printOptions(t) = options
	return object.None
}

func printProfile(name string, current show.Options) show.Options {
	options := show.Defaults()
	switch name {
	case "default":
	case "short":
		options.Precision, options.EdgeItems = 2, 2
	case "full":
		options.Threshold = math.Inf(1)
	default:
		return current
	}
	return options
}

func repr(t *object.Thread, x *pytensor.Tensor) object.Value {
	t.BreakFor(diag.Output, "printing a tensor")
	name := "tensor"
	if !pytensor.IsPlain(t, x.Type()) && object.TypeName(x) != "Parameter" {
		name = object.TypeName(x)
	}
	var notes []string
	if node := pytensor.Must(object.LookupAttr(t, x, "grad_fn")); !object.IsNone(node) {
		notes = append(notes, "grad_fn=<"+nodeName(t, node)+">")
	} else if autograd.RequiresGrad(x.Read(t)) {
		notes = append(notes, "requires_grad=True")
	}
	return object.NewStr(printOptions(t).Tensor(name, x.Value(t).Data(), pytensor.Context(t).DefaultDType, notes...))
}

func nodeName(t *object.Thread, node object.Value) string {
	return pytensor.Must(object.ToStr(t, pytensor.Must(object.CallMethod(t, node, "name"))))
}

func init() {
	addMethods(map[string]method{"__repr__": query(repr)})
	addImpure(functions, map[string]pytensor.Body{"set_printoptions": setPrintOptions})
}
