package magneto_test

import (
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

type Inner struct{ Depth int }

type record struct {
	*Inner
	Name    string    `json:"name,omitempty"`
	Scores  []float64 `json:"scores"`
	Skipped int       `json:"-"`
}

func TestValuesGoThereAndBack(t *testing.T) {
	_, main := open(t, evaluator)
	for _, test := range []struct {
		value any
		repr  string
	}{
		{true, "True"}, {int8(-3), "-3"}, {uint64(math.MaxUint64), "18446744073709551615"}, {time.Second, "1000000000"},
		{new(big.Int).Lsh(big.NewInt(1), 70), "1180591620717411303424"},
		{float32(0.5), "0.5"}, {math.Inf(-1), "-inf"}, {2 + 1i, "(2+1j)"},
		{"né 🙂", "'né 🙂'"}, {"\xff", `'\udcff'`}, {[]byte("ab"), "b'ab'"},
		{[][]int{{1}, {}}, "[[1], []]"}, {[2]string{"a", "b"}, "('a', 'b')"},
		{map[int]bool{10: true, 9: false}, "{9: False, 10: True}"},
		{map[string]any{"a": []any{1, 2.5, nil, "x"}}, "{'a': [1, 2.5, None, 'x']}"},
		{record{&Inner{2}, "n", []float64{1}, 0}, "{'Depth': 2, 'name': 'n', 'scores': [1.0]}"},
		{new(7), "7"}, {(*int)(nil), "None"}, {(*tensor.Tensor)(nil), "None"}, {tensor.BFloat16, "torch.bfloat16"},
	} {
		if got := call(t, main.Attr("value"), "repr(x)", test.value).String(); got != test.repr {
			t.Errorf("%#v arrives as %s, want %s", test.value, got, test.repr)
		}
		back := reflect.New(reflect.TypeOf(test.value))
		succeed(t, call(t, main.Attr("value"), "x", test.value).Decode(back.Interface()))
		if !reflect.DeepEqual(back.Elem().Interface(), test.value) {
			t.Errorf("%#v comes back as %#v", test.value, back.Elem())
		}
	}
}

func TestDecodeTakesWhatFits(t *testing.T) {
	_, main := open(t, evaluator)
	for source, want := range map[string]any{
		"torch.arange(4).view(2, 2).T":       [][]float32{{0, 2}, {1, 3}},
		"torch.tensor(2.5)":                  2.5,
		"__import__('numpy').arange(3)[::2]": []int{0, 2},
		"__import__('numpy').float32(0.5)":   0.5,
		"range(2)":                           []uint8{0, 1},
		"torch.ones(2, 3).shape":             []int{2, 3},
		"collections.namedtuple('R', 'name scores depth')('a', (1,), 3)": record{&Inner{3}, "a", []float64{1}, 0},
		"dataclasses.make_dataclass('R', ['name'])('a')":                 record{Name: "a"},
	} {
		got := reflect.New(reflect.TypeOf(want))
		succeed(t, call(t, main.Attr("value"), source).Decode(got.Interface()))
		if !reflect.DeepEqual(got.Elem().Interface(), want) {
			t.Errorf("%s: got %#v", source, got.Elem())
		}
	}
}

func TestDecodeRefusesTheRestAndChangesNothing(t *testing.T) {
	_, main := open(t, evaluator+"cycle = []\ncycle.append(cycle)")
	for _, test := range []struct {
		source  string
		target  any
		message string
	}{
		{"300", uint8(1), "300 does not fit in a Go uint8"}, {"-1", uint(1), "does not fit"},
		{"1e300", float32(1), "does not fit"}, {"1.5", 1, "cannot store a Python float in a Go int"},
		{"None", "kept", "NoneType"}, {"1", true, "Go bool"}, {"'ab'", []string{"kept"}, "Python str"},
		{"[1, 'a']", []int{5, 6}, "Python str"}, {"[1]", [2]int{5, 6}, "1 items"},
		{"itertools.count()", []int{5}, "count"}, {"cycle", []any{5}, "holds itself"},
		{"{(1,): 2}", map[any]int{}, "Python tuple"}, {"1", make(chan int), "chan int"},
		{"torch.ones(1)", struct{ Scores int }{}, "Python Tensor"}, {"{'Count': 1}", struct{ *hidden }{}, "not exported"},
		{"{'Depth': 9, 'name': 1}", record{Inner: &Inner{1}}, "Go string"},
	} {
		target := reflect.New(reflect.TypeOf(test.target))
		target.Elem().Set(reflect.ValueOf(test.target))
		mentions(t, call(t, main.Attr("value"), test.source).Decode(target.Interface()), test.message)
		if r, ok := test.target.(record); ok && r.Depth != 1 || !reflect.DeepEqual(target.Elem().Interface(), test.target) {
			t.Errorf("%s changed the variable to %v", test.source, target.Elem())
		}
	}
	mentions(t, main.Decode(3), "needs a pointer")
}

func TestBadArguments(t *testing.T) {
	_, main := open(t, evaluator)
	_, other := open(t, "")
	cycle := []any{nil}
	cycle[0] = cycle
	for message, args := range map[string][]any{
		"no form of a Go chan int": {make(chan int)}, "no exported fields": {time.Now()}, "holds itself": {cycle},
		"another runtime": {other}, "zero value": {magneto.Value{}}, "no attribute 'absent'": {main.Attr("absent")},
		"does not fit a slice": {tensor.FromSlice([]int{1}, 2)}, "not a dtype": {tensor.DType("nn")},
		"follows keyword": {magneto.Kw("x", 1), 2}, "repeated: x": {magneto.Kw("x", 1), magneto.Kw("x", 2)},
		"can only be an argument": {[]any{magneto.Kw("x", 1)}},
	} {
		mentions(t, try(t, main.Attr("value"), append([]any{"x"}, args...)...), message)
	}
}

func TestTensorsShareMemoryAndGradients(t *testing.T) {
	_, main := open(t, evaluator)
	data := []float32{1, 2}
	call(t, main.Attr("run"), "x.mul_(3); x.unsqueeze_(0)", tensor.FromSlice(data))
	if !slices.Equal(data, []float32{3, 6}) {
		t.Errorf("the slice is %v", data)
	}

	if got, err := floats(call(t, main.Attr("value"), "x.numpy()[::-1]", tensor.FromSlice(data))); !slices.Equal(got, []float32{6, 3}) {
		t.Errorf("an array gives %v, %v", got, err)
	}

	x := tensor.FromSlice(data).WithGrad()
	weight := call(t, main.Attr("value"), "torch.nn.Parameter(torch.tensor([5., 7.]))")
	y, err := call(t, main.Attr("value"), "x[0] * x[1]", []any{x, weight}).Tensor()
	succeed(t, errors.Join(err, y.Sum().Backward()))

	ofX, err := tensor.ToSlice[float32](x.Grad())
	if ofWeight := as[[]float32](t, weight.Attr("grad")); !slices.Equal(ofX, []float32{5, 7}) || !slices.Equal(ofWeight, data) {
		t.Errorf("the gradients are %v and %v: %v", ofX, ofWeight, err)
	}
}

func TestGoFunctions(t *testing.T) {
	_, main := open(t, evaluator)
	type key struct{}
	ctx := context.WithValue(t.Context(), key{}, "mine")
	for _, test := range []struct {
		source   string
		function any
		want     string
	}{
		{"x()", func() {}, "None"},
		{"x('a', 1, 2)", func(s string, rest ...int) (string, int) { return s, len(rest) }, "('a', 2)"},
		{"x()", func(ctx context.Context) any { return ctx.Value(key{}) }, "mine"},
		{"sorted([1, 3, 2], key=x)", func(n int) int { return -n }, "[3, 2, 1]"},
		{"x(torch.ones(1))", func(x *tensor.Tensor) *tensor.Tensor { return x.Add(1) }, "tensor([2.])"},
		{"x(abs)", func(ctx context.Context, f magneto.Value) (magneto.Value, error) { return f.Call(ctx, -4) }, "4"},
		{"x(1, 2)", func(int) {}, "<error: TypeError: a Go func(int) cannot be called with 2 arguments>"},
		{"x(n=1)", func(int) {}, "<error: TypeError: a Go func(int) takes no keyword arguments>"},
		{"x(int)", func(f magneto.Value) error { return try(t, f, "z") }, "<error: ValueError: invalid literal for int() with base 10: 'z'>"},
	} {
		if got, _ := main.Attr("value").Call(ctx, test.source, test.function); got.String() != test.want {
			t.Errorf("%s with a %T: got %v, want %s", test.source, test.function, got, test.want)
		}
	}

	if err := try(t, main.Attr("value"), "x()", func() error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want the function's own error", err)
	}
	mentions(t, try(t, main.Attr("value"), "x()", func() { panic("on purpose") }), "panic: on purpose")

	var again func() error
	again = func() error { return try(t, main.Attr("value"), "x()", again) }
	mentions(t, again(), "RecursionError")
}

func TestOneGraphServesEachCallsOwnFunction(t *testing.T) {
	rt, main := open(t, "def f(x, tell):\n    tell((x * 2).sum())\n    return x + 1")
	fast := magneto.Compile(main.Attr("f"))
	report, err := rt.Explain(func() error {
		for i := range 20 {
			var heard float64
			call(t, fast, tensor.FromSlice([]float64{float64(i)}), func(sum float64) { heard = sum })
			if heard != float64(2*i) {
				t.Errorf("call %d heard %v", i, heard)
			}
		}
		return nil
	})
	if err != nil || len(report.Graphs) != 2 || len(report.Recompiles) > 0 {
		t.Errorf("%v\n%v", err, report)
	}
}

func TestEach(t *testing.T) {
	_, main := open(t, `
import torch
closed = False
def modes():
    global closed
    try:
        with torch.no_grad():
            while True:
                yield torch.is_grad_enabled()
    finally:
        closed = True
def failing():
    yield 1
    raise KeyError("k")
`)
	count := 0
	for item, err := range call(t, main.Attr("modes")).Each(t.Context()) {
		if succeed(t, err); as[bool](t, item) {
			t.Error("the generator lost its mode")
		}
		if count++; count == 3 {
			break
		}
	}
	if !as[bool](t, main.Attr("closed")) {
		t.Error("the generator was not closed")
	}

	var errs []error
	for _, err := range call(t, main.Attr("failing")).Each(t.Context()) {
		errs = append(errs, err)
	}
	if len(errs) != 2 || errs[0] != nil {
		t.Fatalf("got %v", errs)
	}
	mentions(t, errs[1], "KeyError: 'k'")
}

type hidden struct{ Count int }

func TestEmbeddedFieldsAreNamedAsInJSON(t *testing.T) {
	type embedding struct {
		Inner `json:"inner"`
		hidden
		tensor.DType
		*tensor.Tensor
		Operand tensor.Operand
	}
	_, main := open(t, evaluator)
	sent := embedding{Inner{1}, hidden{2}, tensor.Int8, tensor.Ones(tensor.Int64), 4}
	dict := call(t, main.Attr("value"), "x", sent)
	const want = "{'inner': {'Depth': 1}, 'Count': 2, 'DType': torch.int8, 'Tensor': tensor(1), 'Operand': 4}"
	back := as[embedding](t, dict)
	if sent.Tensor = back.Tensor; dict.String() != want || back != sent {
		t.Errorf("got %v, and back %#v", dict, back)
	}
}
