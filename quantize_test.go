package magneto_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

const language = evaluator + `
from torch import nn
def model():
    net = nn.Sequential(nn.Embedding(40, 16), nn.Linear(16, 16), nn.Linear(16, 40))
    net[2].weight = net[0].weight
    return net
def distance(a, b): return float((a - b).norm() / b.norm())
`

func TestQuantizeInt8(t *testing.T) {
	_, main := open(t, language)
	distance := func(a, b any) float64 { return as[float64](t, call(t, main.Attr("distance"), a, b)) }
	net, ids := call(t, main.Attr("model")), tensor.FromSlice([]int64{3, 9}, 2)
	fast := magneto.Compile(net)
	before, weight := call(t, fast, ids), call(t, net.Index(1).Attr("weight").Attr("clone"))

	succeed(t, fast.QuantizeInt8())
	after := call(t, fast, ids)
	if d := distance(after, before); d == 0 || d > 0.02 {
		t.Errorf("the result moved by %v", d)
	}
	exported, err := net.Index(1).Attr("weight").Tensor()
	succeed(t, err)
	if d := distance(exported, weight); !(d < 0.01) {
		t.Errorf("the weight moved by %v", d)
	}

	path, other := filepath.Join(t.TempDir(), "int8.safetensors"), call(t, main.Attr("model"))
	succeed(t, net.SaveWeights(path))
	if _, ok := errors.AsType[*magneto.WeightsError](other.LoadWeights(path)); !ok {
		t.Error("a model in floats took int8 weights")
	}
	succeed(t, other.QuantizeInt8())
	succeed(t, other.LoadWeights(path))
	if d := distance(call(t, magneto.Compile(other), ids), after); d != 0 {
		t.Errorf("the loaded model is off by %v", d)
	}

	if err := main.Attr("model").QuantizeInt8(); err == nil || !strings.Contains(err.Error(), "torch.nn.Module") {
		t.Errorf("quantizing a function gave %v", err)
	}
}
