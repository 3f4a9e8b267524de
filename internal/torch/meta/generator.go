package meta

import (
	"math/big"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
)

// generator is a torch.Generator. A graph's draws happen when it runs, so every method breaks the graph.
type generator struct{ stream *dense.Generator }

// GeneratorType is torch.Generator.
var GeneratorType = object.NewType("torch._C.Generator", object.ObjectType)

func (*generator) Type() *object.Type { return GeneratorType }

// Generator gives a new object for a stream.
func Generator(stream *dense.Generator) object.Value { return &generator{stream} }

// AsGenerator reads a torch.Generator.
func AsGenerator(v object.Value) (*dense.Generator, bool) {
	if g, ok := object.As[*generator](v); ok {
		return g.stream, true
	}
	return nil, false
}

// defaultSeed is the seed of a new torch.Generator.
const defaultSeed = 67280421310721

func newGenerator(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	var device object.Value
	if err := args.Unpack(t, "Generator(device?)", &device); err != nil {
		return nil, err
	}
	return Generator(dense.NewGenerator(defaultSeed)), diag.Try(func() { RequireCPU(t, device) })
}

func unsigned(n uint64) object.Value { return object.NewBigInt(new(big.Int).SetUint64(n)) }

func manualSeed(_ *object.Thread, self, seed object.Value) (object.Value, error) {
	stream, _ := AsGenerator(self)
	switch n, ok := object.AsBig(seed); {
	case !ok || !IsInt(seed):
		return nil, object.RuntimeError.Errorf("manual_seed expected a long, but got %s", object.TypeName(seed))
	case n.IsUint64():
		stream.Seed(n.Uint64())
	case n.IsInt64():
		stream.Seed(uint64(n.Int64()))
	default:
		return nil, object.ValueError.Errorf("Overflow when unpacking long long")
	}
	return self, nil
}

func reseed(_ *object.Thread, g *generator) (object.Value, error) {
	g.stream.Reseed()
	return unsigned(g.stream.InitialSeed()), nil
}

func getState(t *object.Thread, g *generator) (object.Value, error) {
	state := g.stream.State()
	view, err := pytensor.Context(t).Machine.Allocator().NewView(dense.Uint8, len(state))
	if err != nil {
		return nil, err
	}
	copy(dense.Flat[byte](view), state)
	return pytensor.Wrap(t, ops.FromView(view)), nil
}

func setState(t *object.Thread, self, state object.Value) (object.Value, error) {
	x, ok := state.(*pytensor.Tensor)
	if !ok || x.Read(t).DType != dense.Uint8 {
		return nil, object.TypeError.Errorf("RNG state must be a torch.ByteTensor")
	}
	view := x.Read(t).View()
	if !view.IsContiguous() {
		return nil, object.RuntimeError.Errorf("RNG state must be contiguous")
	}
	stream, _ := AsGenerator(self)
	return self, stream.SetState(dense.Flat[byte](view))
}

func reduceGenerator(t *object.Thread, g *generator) (object.Value, error) {
	state, err := getState(t, g)
	return object.NewTuple(GeneratorType, object.EmptyTuple, state), err
}

func init() {
	GeneratorType.Define(object.Members{
		"__new__":      object.Constructor(newGenerator),
		"manual_seed":  object.Func2(manualSeed),
		"seed":         object.Method0(reseed),
		"initial_seed": object.Query(func(g *generator) object.Value { return unsigned(g.stream.InitialSeed()) }),
		"get_state":    object.Method0(getState),
		"set_state":    object.Func2(setState),
		"__reduce__":   object.Method0(reduceGenerator),
		"__setstate__": object.Func2(setState),
		"device":       CPU,
	})
}
