package checkpoint

import (
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

// outline builds a checkpoint's pickle without running or importing anything. It knows tensors and containers.
// An instance of any other class is an inert value, so a file may hold whatever it likes beside its weights.
type outline struct {
	storages map[string]*storageRef
}

// The values of an outline are literals, and these.
type (
	global struct{ module, name string }

	// composite is a container, an instance, or both.
	composite struct {
		items []any
		pairs []any // keys and values in turn
		state any
	}

	// storageRef is what the pickle says of a storage. Its block is set once the file has been searched for it.
	storageRef struct {
		dtype dense.DType
		count int
		block *block
	}

	// storageView is a persistent id. Only files from before PyTorch 0.4 have an offset here.
	storageView struct {
		ref    *storageRef
		offset int
	}
)

// storageTypes gives the elements of FloatStorage and its kin. For quantized storage, only their size matters.
var storageTypes = map[string]dense.DType{
	"Bool": dense.Bool, "Byte": dense.Uint8, "Char": dense.Int8, "Short": dense.Int16, "Int": dense.Int32,
	"Long": dense.Int64, "Half": dense.Float16, "BFloat16": dense.BFloat16, "Float": dense.Float32,
	"Double": dense.Float64, "ComplexFloat": dense.Complex64, "ComplexDouble": dense.Complex128,
	"Untyped": dense.Uint8, "QInt8": dense.Int8, "QUInt8": dense.Uint8, "QInt32": dense.Int32,
	"QUInt4x2": dense.Uint8, "QUInt2x4": dense.Uint8,
}

// unreadableKinds are the functions that rebuild tensors which are not plain strided memory.
var unreadableKinds = map[string]string{
	"_rebuild_qtensor": "quantized", "_rebuild_sparse_tensor": "sparse", "_rebuild_nested_tensor": "nested",
	"_rebuild_meta_tensor_no_storage": "meta", "_rebuild_wrapper_subclass": "a wrapper subclass",
	"_rebuild_device_tensor_from_numpy": "a NumPy array",
}

var errBadTensor = damaged("the file is damaged: the description of a tensor is not valid")

func (*outline) Literal(value any) (any, error) {
	if old, ok := value.(pickle.OldString); ok {
		return string(old), nil
	}
	return value, nil
}

func (o *outline) Collect(kind pickle.Container, items []any) (any, error) {
	made := &composite{}
	return made, o.Extend(kind, made, items)
}

func (*outline) Extend(kind pickle.Container, target any, items []any) error {
	container, ok := target.(*composite)
	switch {
	case !ok:
		return damaged("the file is damaged: it adds to a value that is not a container")
	case kind == pickle.DictOf:
		container.pairs = append(container.pairs, items...)
	default:
		container.items = append(container.items, items...)
	}
	return nil
}

func (*outline) Global(module, name any) (any, error) {
	return global{keyText(module), keyText(name)}, nil
}

func (*outline) New([]any) (any, error) { return &composite{}, nil }

func (*outline) SetState(target, state any) error {
	if instance, ok := target.(*composite); ok {
		instance.state = state
	}
	return nil
}

func itemsOf(value any) []any {
	if container, ok := value.(*composite); ok {
		return container.items
	}
	return nil
}

// nth gives an item, or nil if there are too few.
func nth(items []any, index int) any {
	if index < len(items) {
		return items[index]
	}
	return nil
}

func (o *outline) Call(function, arguments any) (any, error) {
	callee, _ := function.(global)
	args := itemsOf(arguments)
	if callee == (global{"torch._tensor", "_rebuild_from_type_v2"}) {
		callee, _ = nth(args, 0).(global)
		args = itemsOf(nth(args, 2))
	}

	switch {
	case callee.module == "torch._utils":
		return rebuild(callee.name, args)
	case callee.name == "OrderedDict":
		return orderedDict(itemsOf(nth(args, 0))), nil
	case callee.name == "set" || callee == global{"torch", "Size"}:
		return &composite{items: slices.Clip(itemsOf(nth(args, 0)))}, nil
	}
	return &composite{}, nil
}

// orderedDict is given its items only by Python 2.
func orderedDict(items []any) *composite {
	dict := &composite{}
	for _, item := range items {
		dict.pairs = append(dict.pairs, nth(itemsOf(item), 0), nth(itemsOf(item), 1))
	}
	return dict
}

// rebuild stands for the functions of torch._utils.
func rebuild(function string, args []any) (any, error) {
	switch function {
	case "_rebuild_parameter", "_rebuild_parameter_with_state", "_rebuild_device_tensor_from_cpu_tensor":
		return nth(args, 0), nil
	case "_rebuild_tensor", "_rebuild_tensor_v2":
		return rebuildTensor(args, nil, nth(args, 6))
	case "_rebuild_tensor_v3":
		return rebuildTensor(args, nth(args, 6), nth(args, 7))
	}
	if kind, ok := unreadableKinds[function]; ok {
		return &Tensor{Unreadable: kind}, nil
	}
	return &composite{}, nil
}

func rebuildTensor(args []any, dtype, flags any) (*Tensor, error) {
	storage, isStorage := nth(args, 0).(storageView)
	offset, isOffset := natural(nth(args, 1))
	sizes, areSizes := naturals(nth(args, 2))
	strides, areStrides := naturals(nth(args, 3))
	if !isStorage || !isOffset || !areSizes || !areStrides || len(sizes) != len(strides) {
		return nil, errBadTensor
	}

	tensor := &Tensor{
		DType: storage.ref.dtype, Sizes: sizes, strides: strides, offset: storage.offset + offset, storage: storage.ref,
	}
	if named, ok := dtype.(global); ok {
		tensor.DType, tensor.Unreadable = dense.NoDType, named.name
		for _, known := range dense.DTypes() {
			if known.String() == named.name {
				tensor.DType, tensor.Unreadable = known, ""
			}
		}
	}
	if lazy, ok := flags.(*composite); ok && len(lazy.pairs) > 0 {
		tensor.Unreadable = "lazily negated or conjugated"
	}
	return tensor, nil
}

func natural(value any) (int, bool) {
	const largest = 1 << 60 // so that a few can be added
	n, ok := value.(int64)
	return int(n), ok && n >= 0 && n <= largest && int64(int(n)) == n
}

func naturals(value any) ([]int, bool) {
	const maxRank = 64
	tuple, ok := value.(*composite)
	if !ok || len(tuple.items) > maxRank {
		return nil, false
	}
	numbers := make([]int, len(tuple.items))
	for i, item := range tuple.items {
		if numbers[i], ok = natural(item); !ok {
			return nil, false
		}
	}
	return numbers, true
}

// Persistent is given ("storage", class, key, device, count), or ("module", class, ...) for a class's source.
// The device is of no concern: the bytes are the same.
func (o *outline) Persistent(id any) (any, error) {
	fields := itemsOf(id)
	if keyText(nth(fields, 0)) == "module" {
		return nth(fields, 1), nil
	}

	class, _ := nth(fields, 1).(global)
	dtype, isKnown := storageTypes[strings.TrimSuffix(class.name, "Storage")]
	count, isCount := natural(nth(fields, 4))
	if !isKnown || !isCount {
		return nil, damaged("the file is damaged: a reference to storage is not valid")
	}

	key := keyText(nth(fields, 2))
	if o.storages[key] == nil {
		o.storages[key] = &storageRef{dtype: dtype, count: count}
	}
	view := storageView{ref: o.storages[key]}
	if offset, ok := natural(nth(itemsOf(nth(fields, 5)), 1)); ok {
		view.offset = offset
	}
	return view, nil
}
