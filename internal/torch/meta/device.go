package meta

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/python/object"
)

// device is a torch.device. Programs may name any device, but only the CPU holds tensors.
type device struct {
	kind  string
	index int
}

const noIndex = -1

var deviceType = object.NewType("torch.device", object.ObjectType).Final()

// CPU is the device of every tensor.
var CPU object.Value = &device{"cpu", noIndex}

var deviceKinds = strings.Fields("cpu cuda ipu xpu mkldnn opengl opencl ideep hip ve fpga maia xla lazy vulkan mps " +
	"meta hpu mtia privateuseone")

func (*device) Type() *object.Type { return deviceType }

func (d *device) String() string {
	if d.index == noIndex {
		return d.kind
	}
	return d.kind + ":" + strconv.Itoa(d.index)
}

// IsDevice reports whether v can name a device.
func IsDevice(v object.Value) bool {
	return v.Type() == deviceType || v.Type() == object.IntType || object.HasType(v, object.StrType)
}

// standIns says which other devices a runtime takes to mean the CPU.
type standIns struct{ cuda bool }

// TreatCUDAAsCPU makes a runtime put on the CPU what its programs send to a GPU. It must come before they run.
func TreatCUDAAsCPU(t *object.Thread) { object.State[standIns](t).cuda = true }

// RunsOnCPU reports whether a device is the CPU, or stands for it. So does None.
func RunsOnCPU(t *object.Thread, v object.Value) bool {
	if object.IsNone(v) || v == CPU {
		return true
	}
	d, err := toDevice(t, v)
	if err != nil {
		diag.Throw(err)
	}
	return d.kind == "cpu" || d.kind == "cuda" && object.State[standIns](t).cuda
}

// RequireCPU refuses any other device.
func RequireCPU(t *object.Thread, v object.Value) {
	if RunsOnCPU(t, v) {
		return
	}
	d, _ := toDevice(t, v) // RunsOnCPU has thrown any error
	hint := ""
	if d.kind == "cuda" {
		hint = ". Run with --cuda-as-cpu to use the CPU in its place"
	}
	diag.Raise(diag.Runtime, "device '%s' is not available: Magneto runs on the CPU only%s", d, hint)
}

func toDevice(t *object.Thread, v object.Value) (*device, error) {
	switch v := object.Unwrap(v).(type) {
	case *device:
		return v, nil
	case *object.Str:
		return parseDevice(v.String())
	case object.Int:
		return withIndex(&device{"cuda", noIndex}, int(v))
	}
	return nil, object.TypeError.Errorf("a device must be a torch.device, str or int, not %s", object.Describe(t, v))
}

func parseDevice(text string) (*device, error) {
	kind, digits, indexed := strings.Cut(text, ":")
	index, err := strconv.ParseUint(digits, 10, 31)
	switch {
	case text == "":
		return nil, object.RuntimeError.Errorf("Device string must not be empty")
	case indexed && err != nil:
		return nil, object.RuntimeError.Errorf("Invalid device string: '%s'", text)
	case !slices.Contains(deviceKinds, kind):
		return nil, object.RuntimeError.Errorf("Expected one of %s device type at start of device string: %s",
			strings.Join(deviceKinds, ", "), kind)
	case indexed:
		return &device{kind, int(index)}, nil
	}
	return &device{kind, noIndex}, nil
}

func withIndex(d *device, index int) (*device, error) {
	if index < 0 {
		return nil, object.RuntimeError.Errorf("Device index must not be negative")
	}
	if d.index != noIndex {
		return nil, object.RuntimeError.Errorf(
			"type (string) must not include an index because index was passed explicitly: %s", d)
	}
	return &device{d.kind, index}, nil
}

func newDevice(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	var kind, alias, index object.Value
	if err := args.Unpack(t, "device(type?, index??, *, device?)", &kind, &index, &alias); err != nil {
		return nil, err
	}
	if kind == nil {
		kind = object.OrNone(alias)
	}
	d, err := toDevice(t, kind)
	if err != nil || index == nil {
		return d, err
	}
	n, err := object.Index(t, index)
	if err != nil {
		return nil, err
	}
	return withIndex(d, n)
}

func deviceRepr(_ *object.Thread, d *device) (object.Value, error) {
	if d.index == noIndex {
		return object.NewStr(fmt.Sprintf("device(type='%s')", d.kind)), nil
	}
	return object.NewStr(fmt.Sprintf("device(type='%s', index=%d)", d.kind, d.index)), nil
}

func deviceEquals(_ *object.Thread, d *device, v object.Value) (object.Value, error) {
	other, ok := v.(*device)
	if !ok {
		return object.NotImplemented, nil
	}
	return object.Bool(*d == *other), nil
}

func deviceIndex(_ *object.Thread, d *device) (object.Value, error) {
	if d.index == noIndex {
		return object.None, nil
	}
	return object.Int(d.index), nil
}

func init() {
	deviceType.Define(object.Pure(object.Members{
		"__new__":  object.Constructor(newDevice),
		"__repr__": object.Method0(deviceRepr),
		"__eq__":   object.Method1(deviceEquals),
		"index":    object.Getter(deviceIndex),
		"type": object.Getter(func(_ *object.Thread, d *device) (object.Value, error) {
			return object.NewStr(d.kind), nil
		}),
		"__str__": object.Method0(func(_ *object.Thread, d *device) (object.Value, error) {
			return object.NewStr(d.String()), nil
		}),
		"__hash__": object.Method0(func(_ *object.Thread, d *device) (object.Value, error) {
			return object.Int(object.NewStr(d.String()).Hash()), nil
		}),
		"__reduce__": object.Method0(func(_ *object.Thread, d *device) (object.Value, error) {
			return object.NewTuple(deviceType, object.NewTuple(object.NewStr(d.String()))), nil
		}),
		"__enter__": object.Method0(func(t *object.Thread, d *device) (object.Value, error) {
			return d, diag.Try(func() { RequireCPU(t, d) })
		}),
		"__exit__": object.Func(func(*object.Thread, object.Args) (object.Value, error) { return object.None, nil }),
	}))
}
