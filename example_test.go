package magneto_test

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"
	"time"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Serve a model from its own source and its saved weights.
func Example() {
	ctx := context.Background()
	rt, err := magneto.New(magneto.WithPath("testdata/models"))
	check(err)
	defer rt.Close()

	mod, err := rt.Import(ctx, "model") // testdata/models/model.py
	check(err)
	net, err := mod.Attr("Net").Call(ctx, 4, magneto.Kw("hidden", 8))
	check(err)
	check(net.LoadWeights("net.safetensors"))

	fast := magneto.Compile(net)
	out, err := fast.Call(ctx, tensor.FromSlice([]float32{0, 1, 2, 3}, 1, 4))
	check(err)
	t, err := out.Tensor()
	check(err)
	scores, err := tensor.ToSlice[float32](t.Softmax(-1))
	check(err)
	fmt.Printf("%.3f\n", scores[:3])
	// Output: [0.084 0.088 0.089]
}

//go:embed all:testdata/models
var embedded embed.FS

// With go:embed, the source and the weights are part of the program.
func ExampleWithFS() {
	ctx := context.Background()
	models, err := fs.Sub(embedded, "testdata/models")
	check(err)
	rt, err := magneto.New(magneto.WithFS(models))
	check(err)
	defer rt.Close()

	mod, err := rt.Import(ctx, "model")
	check(err)
	net, err := mod.Attr("Net").Call(ctx, 4, 8)
	check(err)
	fmt.Println(net.LoadWeights("net.safetensors"))
	// Output: <nil>
}

func ExampleWithModule() {
	source := fstest.MapFS{"greet.py": {Data: []byte("import app\nprint(app.lookup(7), app.version)")}}
	rt, err := magneto.New(
		magneto.WithFS(source),
		magneto.WithOutput(os.Stdout, os.Stderr),
		magneto.WithModule("app", map[string]any{
			"version": 2,
			"lookup":  func(ctx context.Context, id int) (string, error) { return fmt.Sprint("user ", id), nil },
		}))
	check(err)
	defer rt.Close()

	_, err = rt.Import(context.Background(), "greet")
	check(err)
	// Output: user 7 2
}

func ExampleValue_Decode() {
	ctx := context.Background()
	rt, err := magneto.New()
	check(err)
	defer rt.Close()

	collections, err := rt.Import(ctx, "collections")
	check(err)
	counter, err := collections.Attr("Counter").Call(ctx, []string{"to", "be", "or", "not", "to", "be"})
	check(err)

	var counts map[string]int
	check(counter.Decode(&counts))
	fmt.Println(counts)
	// Output: map[be:2 not:1 or:1 to:2]
}

func ExampleValue_Call_cancellation() {
	rt, err := magneto.New(magneto.WithPath("testdata/models"))
	check(err)
	defer rt.Close()
	mod, err := rt.Import(context.Background(), "model")
	check(err)

	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Millisecond)
	defer cancel()
	_, err = mod.Attr("spin").Call(ctx) // while True: pass
	fmt.Println(errors.Is(err, context.DeadlineExceeded))
	// Output: true
}

func ExampleException() {
	ctx := context.Background()
	rt, err := magneto.New(magneto.WithPath("testdata/models"))
	check(err)
	defer rt.Close()
	mod, err := rt.Import(ctx, "model")
	check(err)
	net, err := mod.Attr("Net").Call(ctx, 4)
	check(err)

	_, err = magneto.Compile(net).Call(ctx, tensor.FromSlice([]float32{1, 2, 3}, 1, 3))
	if e, ok := errors.AsType[*magneto.Exception](err); ok {
		fmt.Println(e.Type)
		fmt.Println(e.Message)
	}
	// Output:
	// RuntimeError
	// mat1 and mat2 shapes cannot be multiplied (1x3 and 4x128)
}

// Go feeds the batches, and a compiled Python function takes each step.
func ExampleCompile_fineTuning() {
	ctx := context.Background()
	rt, err := magneto.New(magneto.WithPath("testdata/models"))
	check(err)
	defer rt.Close()
	mod, err := rt.Import(ctx, "model")
	check(err)
	optim, err := rt.Import(ctx, "torch.optim")
	check(err)

	net, err := mod.Attr("Line").Call(ctx)
	check(err)
	parameters, err := net.Attr("parameters").Call(ctx)
	check(err)
	optimizer, err := optim.Attr("SGD").Call(ctx, parameters, magneto.Kw("lr", 0.2))
	check(err)

	step := magneto.Compile(mod.Attr("train_step"))
	x, y := tensor.FromSlice([]float32{-1, 0, 1}, 3, 1), tensor.FromSlice([]float32{-1, 2, 5}, 3, 1)
	for range 100 {
		_, err := step.Call(ctx, net, optimizer, x, y)
		check(err)
	}

	var weight [][]float32
	var bias []float32
	check(errors.Join(net.Attr("weight").Decode(&weight), net.Attr("bias").Decode(&bias)))
	fmt.Printf("y = %.2f x + %.2f\n", weight[0][0], bias[0])

	folder, err := os.MkdirTemp("", "tuned")
	check(err)
	defer os.RemoveAll(folder)
	check(net.SaveWeights(filepath.Join(folder, "line.safetensors")))
	// Output: y = 3.00 x + 2.00
}

func ExampleRuntime_Explain() {
	ctx := context.Background()
	rt, err := magneto.New(magneto.WithPath("testdata/models"))
	check(err)
	defer rt.Close()
	mod, err := rt.Import(ctx, "model")
	check(err)

	report, err := rt.Explain(func() error {
		_, err := magneto.Compile(mod.Attr("clamp_by_sum")).Call(ctx, tensor.FromSlice([]float32{-1, 2}))
		return err
	})
	check(err)
	for _, b := range report.Breaks {
		fmt.Printf("%d graphs; %s at %q\n", len(report.Graphs), b.Name, b.Stack[0].Source)
	}
	// Output: 2 graphs; Data-dependent branch at "if x.sum() > 0:"
}
