package magneto_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

func TestBadOptions(t *testing.T) {
	for message, option := range map[string]magneto.Option{
		"no such folder": magneto.WithPath("no such folder"), "go.mod": magneto.WithWritable("go.mod"),
		"is nil": magneto.WithFS(nil), "name=value": magneto.WithEnv("HOME"), "-1 is not": magneto.WithThreads(-1),
		"negative": magneto.WithMemoryLimit(-1), "top-level": magneto.WithModule("a.b", nil),
		"chan int":                             magneto.WithModule("app", map[string]any{"c": make(chan int)}),
		"nearest setting is 'recompile_limit'": magneto.WithSetting("recompile_limt", 2),
		"must be of type int":                  magneto.WithSetting("recompile_limit", "2"),
	} {
		_, err := magneto.New(option)
		mentions(t, err, message)
	}
}

func TestZeroValuesGiveErrors(t *testing.T) {
	var v magneto.Value
	var none *magneto.Runtime
	_, main := open(t, "def f(): pass")
	x, ofTensor := v.Tensor()
	_, ofImport := none.Import(t.Context(), "os")
	_, ofExplain := new(magneto.Runtime).Explain(nil)
	_, ofContext := main.Attr("f").Call(nil) //nolint:staticcheck // the mistake under test
	for i, err := range []error{
		try(t, magneto.Compile(v.Attr("a").Index(0))), v.Decode(new(int)), v.SetAttr("a", 1), v.LoadWeights("a"),
		v.SaveWeights("a"), ofTensor, x.Err(), ofImport, ofExplain, ofContext,
	} {
		if err == nil {
			t.Errorf("case %d has no error", i)
		}
	}
	succeed(t, none.Close())
}

func TestExceptionsCarryTheirTracebacks(t *testing.T) {
	rt, main := open(t, `
import torch
class BadInput(ValueError): pass
def check(x):
    raise BadInput("too small")
def f(x):
    return check(x + 1)
def branch(x):
    return x if x.sum() > 0 else -x
`)
	x := tensor.FromSlice([]float32{1})
	err := try(t, magneto.Compile(main.Attr("f")), x)
	e, ok := errors.AsType[*magneto.Exception](err)
	if _, isCompilers := errors.AsType[*magneto.CompileError](err); !ok || isCompilers {
		t.Fatalf("got %#v", err)
	}
	last := e.Stack[len(e.Stack)-1]
	if e.Error() != "main.BadInput: too small" || e.Bases[0] != "ValueError" || len(e.Stack) != 2 ||
		last.Line != 5 || last.Function != "check" || last.Source != `raise BadInput("too small")` ||
		!strings.Contains(e.Traceback, "line 7, in f\n    return check(x + 1)") {
		t.Errorf("got %+v", *e)
	}

	err = try(t, magneto.Compile(main.Attr("branch"), magneto.Kw("fullgraph", true)), x)
	refusal, ok := errors.AsType[*magneto.CompileError](err)
	if !ok || !errors.As(err, &e) || !strings.Contains(refusal.Traceback, "x.sum() > 0") {
		t.Errorf("got %v", err)
	}
	mentions(t, magneto.Compile(main).Err(), "needs a function or a module")

	_, err = rt.Import(t.Context(), "absent")
	mentions(t, err, "ModuleNotFoundError: No module named 'absent'")
}

func TestPythonCannotEndTheProcess(t *testing.T) {
	_, main := open(t, evaluator)
	for source, message := range map[string]string{
		"sys.exit(3)": "SystemExit: 3", "def f(): f()\nsys.setrecursionlimit(50_000); f()": "RecursionError",
		"def (": "SyntaxError", "os._exit(3)": "",
	} {
		mentions(t, try(t, main.Attr("run"), source), message)
	}
}

type panicking struct{}

func (panicking) Write([]byte) (int, error)    { panic("in the writer") }
func (panicking) Open(string) (fs.File, error) { panic("in the files") }

func TestPanicsOfTheHostsCodeAreErrors(t *testing.T) {
	_, main := open(t, evaluator, magneto.WithOutput(panicking{}, nil))
	mentions(t, try(t, main.Attr("run"), "print(1)"), "in the writer")
	mentions(t, try(t, main.Attr("value"), "x()", func() error { return (*magneto.Exception)(nil) }), "RuntimeError: <nil>")

	// No call waits for a thread, and the report of its failure panics again.
	_, main = open(t, evaluator, magneto.WithOutput(panicking{}, panicking{}))
	call(t, main.Attr("run"), "import threading; thread = threading.Thread(target=print); thread.start(); thread.join()")

	rt, err := magneto.New(magneto.WithFS(panicking{}))
	succeed(t, err)
	defer rt.Close()
	_, err = rt.Import(t.Context(), "model")
	mentions(t, err, "in the files")
}

func TestAccessIsOnlyWhatIsGranted(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"read", "write", "private"} {
		folder := filepath.Join(top, name)
		succeed(t, errors.Join(os.Mkdir(folder, 0o777), os.WriteFile(filepath.Join(folder, "a.py"), []byte("n = 1"), 0o666)))
	}
	t.Setenv("MAGNETO_TEST_SECRET", "1")
	_, main := open(t, evaluator, magneto.WithEnv("A=b=c"),
		magneto.WithReadable(filepath.Join(top, "read")), magneto.WithWritable(filepath.Join(top, "write")))

	call(t, main.Attr("run"), `
import pathlib, shutil
assert dict(os.environ) == {"A": "b=c"}
assert "import" in open("main.py").read() == (pathlib.Path(__file__).parent / "main.py").read_text()
assert os.listdir() == ["main.py"]
os.makedirs(x + "/write/a/b", exist_ok=True)
shutil.copy(x + "/read/a.py", x + "/write/a/b")
torch.save(torch.ones(2), x + "/write/t.pt")
assert torch.load(x + "/write/t.pt").sum() == 2
`, top)
	for _, source := range []string{
		"open(x + '/private/a.py')", "open(x + '/read/../private/a.py')", "open(x + '/read/a.py', 'a')", "os.listdir(x)",
		"open('main.py', 'w')", "os.remove(x + '/read/a.py')", "torch.load(x + '/private/a.py')", "os.chdir(x)",
		"torch.save(1, x + '/read/t.pt')", "import safetensors.torch as s; s.load_file(x + '/private/a.py')",
		"import numpy; numpy.load(x + '/private/a.py')", "import numpy; numpy.save(x + '/read/a.npy', [1])",
		"import numpy; numpy.memmap(x + '/private/a.py', mode='r')", "import numpy; numpy.loadtxt(x + '/private/a.py')",
		"import PIL.Image; PIL.Image.open(x + '/private/a.py')", "torch.jit.load(x + '/private/a.py')",
		"torch.load(x + '/private/a.py', mmap=True)", "import tokenizers; tokenizers.Tokenizer.from_file(x + '/private/a.py')",
		"import numpy; numpy.fromfile(x + '/private/a.py')", "import numpy; numpy.ones(1).tofile(x + '/read/b')",
		"import PIL.Image; PIL.Image.new('L', (1, 1)).save(x + '/read/b.png')", "torch.export.load(x + '/private/a.py')",
		"import logging; logging.FileHandler(x + '/read/b')", "import runpy; runpy.run_path(x + '/private/a.py')",
		"import zipfile; zipfile.ZipFile(x + '/read/b', 'w')", "import shutil; shutil.rmtree(x + '/read')",
		"os.system('true')", "import subprocess; subprocess.run([sys.executable])",
	} {
		if err := try(t, main.Attr("run"), source, top); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("%s: got %v, want a refusal", source, err)
		}
	}
	mentions(t, try(t, main.Attr("run"), "sys.path.append(x + '/private'); import a", top), "No module named 'a'")

	_, trusted := open(t, evaluator, magneto.WithFullAccess())
	call(t, trusted.Attr("run"), "open(x + '/private/a.py').close(); open('main.py'); os.environ['MAGNETO_TEST_SECRET']", top)
}

func TestTheNetworkNeedsAGrant(t *testing.T) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusNotFound)
	}))
	defer server.Close()
	before := runtime.NumGoroutine()

	for _, network := range []bool{false, true} {
		cache := t.TempDir()
		options := []magneto.Option{magneto.WithWritable(cache), magneto.WithEnv("HF_ENDPOINT="+server.URL, "HF_HOME="+cache)}
		if network {
			options = append(options, magneto.WithNetwork())
		}
		rt, main := open(t, evaluator, options...)
		err := try(t, main.Attr("run"), "import huggingface_hub; huggingface_hub.hf_hub_download('a/b', 'config.json')")
		if reached := requests.Swap(0) > 0; err == nil || reached != network {
			t.Errorf("granted %v, reached %v: %v", network, reached, err)
		}
		succeed(t, rt.Close())
		settleGoroutines(t, before)
	}
}

func TestSourceAsPeopleSaveIt(t *testing.T) {
	files := fstest.MapFS{
		"pkg/__init__.py": {Data: []byte("\ufefffrom .part import size\r\n")},
		"pkg/part.py":     {Data: []byte("import json\r\nwith open('données 1.json', 'rb') as f:\r\n\tsize = json.load(f)['n']\r\n")},
		"données 1.json":  {Data: []byte("\ufeff{\"n\": 3}\r\n")},
	}
	folder := filepath.Join(t.TempDir(), "mes modèles")
	succeed(t, os.CopyFS(folder, files))
	for _, option := range []magneto.Option{magneto.WithFS(files), magneto.WithPath(folder)} {
		rt, err := magneto.New(option)
		succeed(t, err)
		defer rt.Close()
		if pkg, _ := rt.Import(t.Context(), "pkg"); as[int](t, pkg.Attr("size")) != 3 {
			t.Error("the size is wrong")
		}
	}
}

func TestRuntimesDoNotAffectEachOther(t *testing.T) {
	const observe = `
import builtins, random, warnings, torch._dynamo
result = repr([os.getcwd(), os.getenv("MARK"), sys.getrecursionlimit(), torch.get_default_dtype(), torch.get_num_threads(),
    torch._dynamo.config.recompile_limit, hasattr(builtins, "mark"), hasattr(torch.Tensor, "mark"), hasattr(len, "mark"),
    torch.tensor([1 / 3]), torch.initial_seed(), random.getstate(), len(warnings.filters), sys.get_int_max_str_digits(),
    len(object.__subclasses__()) if x else 0, torch.get_rng_state().sum(), "mark" in int.__dict__, torch.add.__doc__])
`
	_, first := open(t, evaluator, magneto.WithFullAccess())
	_, second := open(t, evaluator, magneto.WithFullAccess())
	here, _ := os.Getwd()
	before := call(t, second.Attr("run"), observe).String()

	call(t, first.Attr("run"), `
import builtins, random, warnings, torch._dynamo
os.chdir(x); os.environ["MARK"] = "1"; sys.setrecursionlimit(500); sys.set_int_max_str_digits(700)
torch.set_default_dtype(torch.float64); torch.set_num_threads(7); torch.set_printoptions(precision=9)
torch.manual_seed(1); torch.rand(3); random.seed(1); warnings.simplefilter("error")
torch._dynamo.config.recompile_limit = 1
builtins.mark = torch.Tensor.mark = 1
for change in "int.mark = 1", "len.mark = 1", "torch.add.__doc__ = ''", "int.__dict__['mark'] = 1", "torch._C.TensorBase.mark = 1":
    try:
        exec(change)
    except (TypeError, AttributeError):
        pass
`, t.TempDir())

	if after := call(t, second.Attr("run"), observe).String(); after != before {
		t.Errorf("before: %.400s\nafter: %.400s", before, after)
	}
	if now, _ := os.Getwd(); now != here || os.Getenv("MARK") != "" {
		t.Error("the process has changed")
	}
}

func TestCallsStartInFreshModes(t *testing.T) {
	_, main := open(t, evaluator+`
class Net(torch.nn.Linear):
    def modes(self):
        return torch.is_grad_enabled(), self.training
`)
	call(t, main.Attr("run"), "torch.set_grad_enabled(False)")
	net := call(t, main.Attr("Net"), 1, 1)
	for _, test := range []struct {
		got  [2]bool
		want [2]bool
	}{
		{as[[2]bool](t, call(t, net.Attr("modes"))), [2]bool{true, true}},
		{as[[2]bool](t, call(t, magneto.Compile(net.Attr("modes")))), [2]bool{false, false}},
		{as[[2]bool](t, call(t, net.Attr("modes"))), [2]bool{true, false}},
	} {
		if test.got != test.want {
			t.Errorf("gradients and training are %v, want %v", test.got, test.want)
		}
	}
}

func TestSettingsLogsAndProfile(t *testing.T) {
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	rt, main := open(t, "import warnings\nwarnings.warn('careful')\ndef f(x, name):\n    return getattr(x, name)()",
		magneto.WithLogger(logger), magneto.WithSetting("recompile_limit", 2), magneto.WithThreads(1))

	fast := magneto.Compile(main.Attr("f"))
	report, err := rt.Profile(func() error {
		for _, name := range []string{"sin", "cos", "tan"} {
			call(t, fast, tensor.FromSlice([]float32{1, 2}), name)
		}
		return context.Canceled
	})
	inGraph := func(k magneto.Kernel) bool { return k.Graph != "" && k.Calls == 1 }
	if !errors.Is(err, context.Canceled) || len(report.Graphs) != 2 || !report.Recompiles[1].HitLimit ||
		!slices.ContainsFunc(report.Kernels, inGraph) {
		t.Errorf("%v\n%v", err, report)
	}
	for _, line := range []string{
		`DEBUG msg="compiled a graph"`, `INFO msg=recompiling`, `WARN msg="reached the recompile limit"`, "UserWarning: careful",
	} {
		if !strings.Contains(log.String(), line) {
			t.Errorf("no %s in\n%s", line, &log)
		}
	}
}
