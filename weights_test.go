package magneto_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

const weighted = evaluator + `
from torch import nn
def chain(): return nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3), nn.Linear(3, 2))
def tied():
    net = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
    net[1].weight = net[0].weight
    return net
def untied(): return nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
def flat():
    net, memory = untied(), torch.zeros(8)
    net[0].weight.data, net[1].weight.data = memory.view(2, 2, 2).mT
    return net
def same(a, b):
    a, b = a.state_dict(), b.state_dict()
    return all(torch.equal(a[k].float(), b[k].to(a[k].dtype).float()) for k in b)
`

func TestLoadWeights(t *testing.T) {
	folder := t.TempDir()
	_, main := open(t, weighted, magneto.WithWritable(folder))
	path := filepath.Join(folder, "poids é.pt")
	for _, test := range []struct{ saved, loading, then string }{
		{"chain()", "chain()", ""},
		{"chain().bfloat16()", "chain()", "assert x[0].weight.dtype == torch.float32"},
		{"chain()", "chain().half()", "assert x[0].weight.dtype == torch.half"},
		{"tied()", "tied()", "assert x[0].weight is x[1].weight"},
		{"tied()", "untied()", "x[0].weight.data.zero_(); assert x[1].weight.any()"},
		{"flat()", "untied()", "assert x[1].weight.is_contiguous()"},
		{"untied()", "flat()", "assert x[1].weight.storage_offset() == 4"},
		{"nn.Linear(4, 2)", "nn.LazyLinear(2)", "x(torch.ones(4))"},
	} {
		saved, net := call(t, main.Attr("value"), test.saved), call(t, main.Attr("value"), test.loading)
		call(t, main.Attr("run"), "torch.save({'state_dict': x[0].state_dict(), 'epoch': 3}, x[1])", []any{saved, path})
		succeed(t, net.LoadWeights(path))
		if !as[bool](t, call(t, main.Attr("same"), net, saved)) {
			t.Errorf("%s into %s: the weights differ", test.saved, test.loading)
		}
		call(t, main.Attr("run"), test.then, net)
	}
}

func TestWeightsThatAreRefusedChangeNothing(t *testing.T) {
	_, main := open(t, weighted)
	net, path := call(t, main.Attr("chain")), filepath.Join(t.TempDir(), "w.safetensors")
	before := call(t, main.Attr("value"), "__import__('copy').deepcopy(x)", net)

	other := call(t, main.Attr("value"), "nn.Sequential(nn.Linear(2, 4, bias=False), nn.BatchNorm1d(3), nn.Linear(3, 2), nn.PReLU())")
	succeed(t, other.SaveWeights(path))
	e, ok := errors.AsType[*magneto.WeightsError](net.LoadWeights(path))
	if !ok || !slices.Equal(slices.Concat(e.Missing, e.Unexpected, e.Misshapen), []string{"0.bias", "3.weight", "0.weight"}) {
		t.Errorf("got %v", e)
	}

	succeed(t, call(t, main.Attr("chain")).SaveWeights(path))
	call(t, main.Attr("run"), "x[2].register_load_state_dict_pre_hook(lambda *_: 1 / 0)", net)
	mentions(t, net.LoadWeights(path), "ZeroDivisionError")

	info, err := os.Stat(path)
	succeed(t, errors.Join(err, os.Truncate(path, info.Size()-4)))
	mentions(t, net.LoadWeights(path), "truncated")
	mentions(t, main.LoadWeights(path), "only a torch.nn.Module has weights")
	if err := net.LoadWeights("absent.pt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	if !as[bool](t, call(t, main.Attr("same"), net, before)) {
		t.Error("the weights have changed")
	}
}

// Each layer multiplies by the same number, with a break between them, so a mix gives another product.
const scaling = `
import torch
from torch import nn
class Net(nn.Module):
    def __init__(self, factor):
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(128, 128, bias=False) for _ in range(3))
        for layer in self.layers:
            layer.weight.data.copy_(torch.eye(128) * factor)
    def forward(self, x, between=None):
        for layer in self.layers:
            x = layer(x)
            torch._dynamo.graph_break()
            if between:
                between()
        return x
`

func savedScalings(t *testing.T, main magneto.Value) (paths []string) {
	for _, factor := range []int{2, 3} {
		paths = append(paths, filepath.Join(t.TempDir(), "w.safetensors"))
		succeed(t, call(t, main.Attr("Net"), factor).SaveWeights(paths[len(paths)-1]))
	}
	return paths
}

func TestNoCallSeesAMixOfWeights(t *testing.T) {
	_, main := open(t, scaling)
	paths, net := savedScalings(t, main), call(t, main.Attr("Net"), 2)
	fast, x := magneto.Compile(net), tensor.FromSlice(slices.Repeat([]float32{1}, 128), 1, 128)

	ctx, stop := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	defer callers.Wait()
	defer stop()
	for _, model := range []magneto.Value{fast, fast, fast, net} {
		callers.Go(func() {
			for ctx.Err() == nil {
				out, _ := model.Call(t.Context(), x)
				if y, err := floats(out); err != nil || y[0] != 8 && y[0] != 27 || y[127] != y[0] {
					t.Errorf("got %v, %v", y, err)
					return
				}
			}
		})
	}

	for round := range 40 {
		succeed(t, fast.LoadWeights(paths[round%2]))
		if y, err := floats(call(t, fast, x)); err != nil || y[0] != []float32{8, 27}[round%2] {
			t.Fatalf("round %d: got %v, %v", round, y, err)
		}
	}
}

func TestLoadingWaitsForACallThatWaitsForAnother(t *testing.T) {
	_, main := open(t, scaling)
	paths, net := savedScalings(t, main), call(t, main.Attr("Net"), 2)
	x := tensor.FromSlice(slices.Repeat([]float32{1}, 128), 1, 128)

	loaded := make(chan error, 1)
	load := sync.OnceFunc(func() { go func() { loaded <- net.LoadWeights(paths[1]) }() })
	y, err := floats(call(t, net, x, func() {
		load()
		for range 200 {
			call(t, net, x) // with no context that shows it to be nested
		}
	}))
	if succeed(t, errors.Join(err, <-loaded)); y[0] != 8 {
		t.Errorf("got %v", y[0])
	}
}

func TestLoadAModelInOneFile(t *testing.T) {
	const folder = "internal/torch/testdata/models/files"
	rt, err := magneto.New(magneto.WithFS(os.DirFS(folder)))
	succeed(t, err)
	defer rt.Close()

	x := tensor.FromSlice(slices.Repeat([]float32{1, -2}, 16), 2, 1, 4, 4)
	for _, path := range []string{"traced.pt", folder + "/traced.pt"} {
		net, err := rt.Load(t.Context(), path)
		succeed(t, err)
		compiled, _ := call(t, magneto.Compile(net), x).Tensor()
		eager, _ := call(t, net, x).Tensor()
		if gap, err := tensor.Item[float32](compiled.Sub(eager).Abs().Sum()); err != nil || !(gap < 1e-4) {
			t.Errorf("%s: compiled and eager differ by %v, %v", path, gap, err)
		}
	}
	_, err = rt.Load(t.Context(), "testdata/models/net.safetensors")
	mentions(t, err, "cannot load 'testdata/models/net.safetensors'")
}

// One row reads large weights in place and many rows pack them, in any order.
func TestRowsOfEveryCountShareOneCopy(t *testing.T) {
	_, main := open(t, weighted)
	net, path := call(t, main.Attr("value"), "nn.Linear(512, 640)"), filepath.Join(t.TempDir(), "w.safetensors")
	succeed(t, call(t, main.Attr("value"), "nn.Linear(512, 640)").SaveWeights(path))
	const check = `
fast, weight, bias = x
for rows in 8, 8, 20, 20, 1, 8, 3, 20, 1:
    a = torch.randn(rows, 512)
    torch.testing.assert_close(fast(a), (a[:, None] * weight).sum(-1) + bias, atol=1e-4, rtol=0)
`
	fast := magneto.Compile(net)
	for range 2 {
		call(t, main.Attr("run"), "with torch.no_grad(): run(x[0], (x[1], x[1].weight.clone(), x[1].bias))", []any{check, fast})
		succeed(t, net.LoadWeights(path))
	}
}

// faultyFiles open files that panic when more than a header is read at once.
type faultyFiles struct{ fs.FS }

type faultyFile struct{ *os.File }

func (f faultyFiles) Open(name string) (fs.File, error) {
	file, err := f.FS.Open(name)
	if err != nil {
		return nil, err
	}
	return faultyFile{file.(*os.File)}, nil
}

func (f faultyFile) ReadAt(into []byte, offset int64) (int, error) {
	if len(into) > 100_000 {
		panic("in the file")
	}
	return f.File.ReadAt(into, offset)
}

func TestAPanicWhileWeightsAreReadIsAnError(t *testing.T) {
	folder := t.TempDir()
	_, main := open(t, weighted, magneto.WithFS(faultyFiles{os.DirFS(folder)}))
	net := call(t, main.Attr("value"), "nn.Linear(256, 256)")
	succeed(t, net.SaveWeights(filepath.Join(folder, "w.safetensors")))
	mentions(t, net.LoadWeights("w.safetensors"), "in the file")
}
