package magneto_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

// endless are calls that only cancellation ends in any reasonable time.
var endless = map[string]string{
	"loop":           "while True: pass",
	"catching":       "while True:\n try:\n  while True: pass\n except BaseException: pass",
	"native":         "sum(itertools.count())",
	"slow natives":   "x = list(range(3000))\nwhile True: sorted(x)",
	"sleep":          "import time; time.sleep(1e6)",
	"lock":           "import threading; threading.Event().wait()",
	"eager":          "a = torch.zeros(1000, 1000)\nwhile True: a = a @ a",
	"one operator":   "a = torch.zeros(3000, 3000)\nwhile True: a @ a",
	"graph":          "while True: fast(torch.zeros(1 << 17, 1), torch.zeros(1, 2000))",
	"graph's loop":   "spin(torch.zeros(1), torch.tensor(1))",
	"sort":           "a = torch.arange(4e6).view(-1, 1000).sin()\nwhile True: a.sort()",
	"while recorded": "def f():\n while True: pass\ntorch.compile(f)()",
	"Go function":    "x()",
}

const withGraph = evaluator + `
fast = torch.compile(lambda a, b: (a - b).sin().sum(1), dynamic=True)
fast(torch.zeros(3000, 1), torch.zeros(1, 2000))
@torch.compile(fullgraph=True)
def spin(a, on):
    return torch.while_loop(lambda a: on > 0, lambda a: (a + 1,), (a,))
spin(torch.zeros(1), torch.tensor(0))
`

func awaitEnd(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestCancellationLeavesTheRuntimeUsable(t *testing.T) {
	_, main := open(t, withGraph)
	for name, source := range endless {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		if _, err := main.Attr("run").Call(ctx, source, awaitEnd); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
		call(t, main.Attr("run"), "assert fast(torch.ones(3000, 1), torch.ones(1, 2000)).sum() == 0")
	}
}

func TestCancellationRunsCleanup(t *testing.T) {
	_, main := open(t, evaluator+`
import contextlib, threading
lock = threading.Lock()
@contextlib.contextmanager
def held():
    with lock:
        yield
def work(cancel):
    with held(), torch.no_grad():
        cancel()
        while True: pass
`)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := main.Attr("work").Call(ctx, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	call(t, main.Attr("run"), "assert not lock.locked()")
}

func TestEachStopsWhileItBegins(t *testing.T) {
	_, main := open(t, "class Slow:\n def __iter__(self):\n  while True: pass")
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	for _, err := range call(t, main.Attr("Slow")).Each(ctx) {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	}
}

func TestRowsGiveTheSameInPieces(t *testing.T) {
	_, main := open(t, evaluator)
	call(t, main.Attr("run"), `
a = torch.randn(2, 10, 1000)
for f in torch.argsort, lambda a: a.topk(3)[1], lambda a: a.cumsum(-1), lambda a: a.cummax(-1)[1]:
    assert torch.equal(f(a).flatten(0, 1), torch.stack([f(row) for row in a.flatten(0, 1)]))
`)
}

func settleGoroutines(t *testing.T, before int) {
	t.Helper()
	// One that has told of its end may not have returned yet.
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		if time.Sleep(time.Millisecond); tries == 5000 {
			stacks := make([]byte, 1<<16)
			t.Fatalf("goroutines are left:\n%s", stacks[:runtime.Stack(stacks, true)])
		}
	}
}

func TestCloseEndsEverything(t *testing.T) {
	before := runtime.NumGoroutine()
	rt, main := open(t, withGraph)
	kept, err := call(t, main.Attr("value"), "torch.ones(3)").Tensor()
	succeed(t, err)

	var callers, begun sync.WaitGroup
	for name, source := range endless {
		if name == "while recorded" || name == "one operator" {
			continue // which keep the lock, so that the others could not begin
		}
		begun.Add(1)
		callers.Go(func() {
			source := fmt.Sprintf("import threading\nthreading.Thread(target=run, args=(%q, x[0])).start()\nx[1]()\nrun(%[1]q, x[0])", source)
			if _, err := main.Attr("run").Call(context.Background(), source, []any{awaitEnd, begun.Done}); !errors.Is(err, magneto.ErrClosed) {
				t.Errorf("%s: got %v", name, err)
			}
		})
	}
	begun.Wait()
	succeed(t, errors.Join(rt.Close(), rt.Close()))
	callers.Wait()
	settleGoroutines(t, before)

	if sum, err := tensor.Item[float32](kept.Sum()); sum != 3 || !errors.Is(try(t, main.Attr("run"), ""), magneto.ErrClosed) {
		t.Errorf("after Close the tensor gives %v, %v", sum, err)
	}
}

func TestAThreadOutlivesTheCallThatStartedIt(t *testing.T) {
	_, main := open(t, evaluator+"import concurrent.futures\npool = concurrent.futures.ThreadPoolExecutor(1)")
	for range 2 {
		if got := as[int](t, call(t, main.Attr("value"), "pool.submit(sum, range(10_000)).result()")); got != 49_995_000 {
			t.Errorf("got %d", got)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	_, main := open(t, evaluator, magneto.WithMemoryLimit(16<<20))
	_, neighbour := open(t, evaluator)
	held := call(t, neighbour.Attr("value"), "torch.ones(8 << 20), 'a' * (32 << 20)")

	for _, source := range []string{
		"torch.ones(8 << 20)", "[torch.ones(1 << 18) for _ in itertools.count()]",
		"[torch.ones(1 << 10) for _ in itertools.count()]", "torch.ones(1).expand(1 << 26).tolist()",
		"torch.compile(lambda a: (a @ a.T).softmax(0) @ a)(torch.ones(4000, 4))",
		"[0] * 10**8", "'a' * 10**9", "bytes(10**9)", "1 << 10**9", "3 ** 10**9", "list(range(10**8))",
		"list(itertools.count())", "set(itertools.count())", "dict.fromkeys(itertools.count())",
		"list(map(lambda n: 'a' * 1000 + str(n), itertools.count()))",
		"s = 'ab'\nwhile True: s += s", "s = 'ab'\nwhile True: s = f'{s}{s}'", "s = 'ab'\nwhile True: s = '%s%s' % (s, s)",
		"l = [1]\nwhile True: l = [*l, *l]", "l = [1]\nwhile True: l += l", "n = 3\nwhile True: n <<= n.bit_length()",
		"l = None\nwhile True: l = [l]", "d = {}\nwhile True: d[str(len(d))] = 0",
		"f = io.BytesIO()\nwhile True: f.write(bytes(1000))",
		"l = []\nwhile True:\n try: l.append(str(len(l)) * 50)\n except MemoryError: pass",
	} {
		t.Run(source, func(t *testing.T) {
			if err := try(t, main.Attr("run"), source); !errors.Is(err, magneto.ErrOutOfMemory) {
				t.Errorf("got %v", err)
			}
			call(t, main.Attr("run"), "torch.ones(2 << 20)")
		})
	}
	// Garbage does not count.
	call(t, main.Attr("run"), "for _ in range(50): torch.ones(1 << 19), 'a' * (2 << 20), list(range(20_000))")
	runtime.KeepAlive(held)
}

var stressCalls = flag.Int("calls", 3000, "how many calls TestManyGoroutines makes")

// A row's result is its largest id times a factor, but goes through an embedding, a product, attention and a break.
const served = `
import torch
from torch import nn
class Net(nn.Module):
    def __init__(self, factor):
        super().__init__()
        self.table, self.layer = nn.Embedding(100, 128), nn.Linear(128, 128, bias=False)
        self.table.weight.data.copy_(torch.arange(100.0)[:, None] * factor)
        self.layer.weight.data.copy_(torch.eye(128) / factor)
    def forward(self, ids):
        x = self.table(ids)
        if ids.max() == 99:
            raise ValueError("99 is reserved")
        top = self.layer(x).amax(1, keepdim=True).expand_as(x)
        return nn.functional.scaled_dot_product_attention(x, x, top).mean((1, 2))
`

// request makes one call of a random kind, and reports what was wrong with its outcome.
func request(ctx context.Context, fast magneto.Value, random *rand.Rand) error {
	rows, length := 1+random.IntN(4), 1+random.IntN(24)
	ids, want := make([]int64, rows*length), make([]float64, rows)
	for i := range ids {
		ids[i] = random.Int64N(99)
		want[i/length] = max(want[i/length], float64(ids[i]))
	}

	var argument any = tensor.FromSlice(ids, rows, length)
	var raises string
	switch random.IntN(20) {
	case 0:
		ids[0], raises = 1000, "IndexError"
	case 1:
		ids[0], raises = 99, "ValueError"
	case 2:
		argument, raises = "no tensor", "TypeError"
	case 3, 4:
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, time.Duration(random.IntN(2000))*time.Microsecond)
		defer cancel()
	}

	out, err := fast.Call(ctx, argument)
	if e, ok := errors.AsType[*magneto.Exception](err); ok && e.Type == raises || ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	got, err := floats(out)
	if err != nil || raises != "" || len(got) != rows {
		return fmt.Errorf("wanted %v or %q, got %v: %w", want, raises, got, err)
	}
	for row := range got {
		if !(math.Abs(float64(got[row])-want[row]) < 1e-3) {
			return fmt.Errorf("wanted %v, got %v", want, got)
		}
	}
	return nil
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// For the long run: CGO_ENABLED=1 go test -race -run ManyGoroutines -v . -calls 100000
func TestManyGoroutines(t *testing.T) {
	const goroutines, rounds = 64, 5
	before := runtime.NumGoroutine()
	rt, main := open(t, served, magneto.WithMemoryLimit(256<<20))
	paths, fast := savedScalings(t, main), magneto.Compile(call(t, main.Attr("Net"), 2))

	var live []int
	for round := range rounds {
		var callers sync.WaitGroup
		var made atomic.Int64
		for caller := range goroutines {
			callers.Go(func() {
				random := rand.New(rand.NewPCG(uint64(round), uint64(caller)))
				for n := int(made.Add(1)); n <= *stressCalls/rounds && !t.Failed(); n = int(made.Add(1)) {
					err := request(t.Context(), fast, random)
					if n%250 == 0 {
						err = errors.Join(err, fast.LoadWeights(paths[n/250%2]))
					}
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		callers.Wait()
		live = append(live, liveBytes()>>10)
	}

	t.Logf("KiB live after each round: %v", live)
	if grown := live[rounds-1] - live[rounds/2]; grown > 8<<10 {
		t.Errorf("memory grew by %d KiB", grown)
	}
	succeed(t, rt.Close())
	settleGoroutines(t, before)
}
