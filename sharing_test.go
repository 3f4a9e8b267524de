package magneto_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

// Each model keeps something between calls that goroutines share. All take a batch of 512 numbers.
const sharers = evaluator + `
from torch import nn
class Branching(nn.Linear):
    def forward(self, x):
        return torch.cond(x.sum() > 0, lambda x: x @ self.weight.T, lambda x: x @ -self.weight.T, (x,)).sort()[0]
def convolving():
    layers = nn.Conv2d(8, 16, 3, padding=1), nn.BatchNorm2d(16), nn.ReLU(), nn.Conv2d(16, 16, 3, groups=16)
    return nn.Sequential(nn.Unflatten(1, (8, 8, 8)), *layers)
def packed(): return nn.Sequential(nn.Linear(512, 512), nn.GELU(), nn.Linear(512, 64))
def quantized():
    import torch.ao.quantization
    torch.ao.quantization.quantize_weights(net := packed())
    return net
def branching(): return Branching(512, 32)
`

// Goroutines meet each size for the first time together, so they plan, pack, evict and fold weights at once.
func TestGoroutinesShareWhatIsDerivedFromWeights(t *testing.T) {
	for _, name := range []string{"convolving", "packed", "quantized", "branching"} {
		t.Run(name, func(t *testing.T) {
			rt, main := open(t, sharers)
			net, path := call(t, main.Attr(name)), filepath.Join(t.TempDir(), "w.safetensors")
			fast, x := magneto.Compile(net), tensor.NewGenerator(0).Randn(tensor.Float32, 24, 512).Abs()
			succeed(t, net.SaveWeights(path))
			want, _ := call(t, net, x).Tensor()

			serve := func(rows int) error {
				out, _ := fast.Call(t.Context(), x.Slice(0, 0, rows))
				got, _ := out.Tensor()
				if same, err := tensor.Item[bool](got.IsClose(want.Slice(0, 0, rows), 1e-3, 1e-3).All()); !same {
					return errors.Join(fmt.Errorf("%d rows differ", rows), err)
				}
				return nil
			}
			profile := func() error {
				_, err := rt.Profile(func() error { return serve(2) })
				return err
			}
			chores := []func() error{
				func() error { return net.LoadWeights(path) }, func() error { return net.SaveWeights(path + ".2") },
				func() error { return try(t, net, x) }, profile,
			}

			var callers sync.WaitGroup
			for caller := range 8 {
				callers.Go(func() {
					for i, rows := range []int{20, 24, 17, 20, 3, 20, 1, 24, 2, 1, 18} {
						err := serve(rows)
						if (i+caller)%8 == 7 {
							err = errors.Join(err, chores[i%len(chores)]())
						}
						if err != nil {
							t.Error(err)
						}
					}
				})
			}
			callers.Wait()
		})
	}
}

// Runtimes have a lock each, so anything that they share by mistake shows under -race.
func TestRuntimesWorkSideBySide(t *testing.T) {
	const work = `
import copy, datetime, json, logging, pickle, random, re, numpy, PIL.Image
from torch import nn
net = nn.Sequential(nn.Linear(512, 32), nn.Dropout(), nn.LayerNorm(32))
optimizer, fast = torch.optim.SGD(net.parameters(), lr=0.1), torch.compile(net)
for rows in 2, 3:
    fast(x[:rows]).square().mean().backward()
    optimizer.step()
y = torch.compile(lambda a: (a @ x.T).max(1))(x)
class Number(int): pass
pickle.loads(pickle.dumps((copy.deepcopy(net), datetime.date.today(), y.values)))
re.sub(r"\w+", "", json.dumps([Number(1), random.random(), repr(y), str(numpy.random.rand(3).round(1) + x.numpy()[0, :3])]))
PIL.Image.new("RGB", (8, 8)).resize((3, 3)).save(io.BytesIO(), "PNG")
`
	x := tensor.NewGenerator(0).Randn(tensor.Float32, 24, 512)
	for i := range 3 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			_, main := open(t, evaluator, magneto.WithMemoryLimit(32<<20))
			call(t, main.Attr("run"), work, x)
		})
	}
}
