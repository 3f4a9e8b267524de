package tensor_test

import (
	"math"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/tensor"
)

func agree(t *testing.T, got, want *tensor.Tensor) {
	t.Helper()
	same, err := tensor.Item[bool](got.IsClose(want, 1e-4, 1e-5).All())
	if err != nil || !same || !slices.Equal(got.Shape(), want.Shape()) {
		t.Errorf("got %v, want %v (%v)", got, want, err)
	}
}

func TestInterpreterIsNotLinked(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Skip("go list cannot run:", err)
	}
	if !strings.Contains(string(packages), "internal/backend") || strings.Contains(string(packages), "internal/python") {
		t.Errorf("package tensor imports:\n%s", packages)
	}
}

func TestErrorsNameTheCall(t *testing.T) {
	x := tensor.Ones(tensor.Float32, 2, 3)
	_, narrowed := tensor.ToSlice[int32](x)
	_, several := tensor.Item[float32](x)
	tests := map[string]error{
		"FromSlice: shape [2, 2] does not fit a slice of 3": tensor.FromSlice([]int{1, 2, 3}, 2, 2).Err(),
		"FromSlice: shape [-1, -1]":                         tensor.FromSlice([]int{1}, -1, -1).Err(),
		`Zeros: "real" is not a dtype`:                      tensor.Zeros("real", 1).Err(),
		"Add: expected a tensor or a number, got string":    x.Add("1").Exp().Err(),
		"Softmax: Dimension out of range":                   x.Softmax(2).Err(),
		"ToSlice: reading float32 elements as int32":        narrowed,
		"Item: a tensor of shape [2, 3]":                    several,
		"Backward: the tensor was not computed":             x.Sum().Backward(),
		"Backward: only a single real number":               x.WithGrad().Backward(),
		"Assign: the tensor was computed from a leaf":       x.WithGrad().Exp().Assign(0),
		"tensor: Zeros: ":                                   tensor.Zeros(tensor.Float32, math.MaxInt, 4).Err(),
	}
	for want, err := range tests {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Every method is called with awkward arguments. It may fail, but not by a fault of its own, and alike when compiled.
func TestEveryMethod(t *testing.T) {
	matrix := tensor.FromSlice([]float32{4, 1, 2, 3}, 2, 2)
	indices := tensor.FromSlice([]int{1, 0, 0, 1}, 2, 2)
	samples := [][]any{
		{matrix, 1, 0.5, true, []int{2}, []*tensor.Tensor{indices}, [2]int{1, 1}, tensor.Float64},
		{indices, 0, 2.0, []int{1, 1}},
		{(*tensor.Tensor)(nil), -3, math.NaN(), []int{-1, -7}, []*tensor.Tensor{nil}, [2]int{-1, 0}},
		{&tensor.Tensor{}},
	}
	for method := range reflect.TypeOf(matrix).Methods() {
		if method.Name == "Assign" || method.Type.NumOut() == 0 {
			continue
		}
		for _, sample := range samples {
			f := func(x *tensor.Tensor) *tensor.Tensor { return callWith(method, x, sample) }
			want, got := f(matrix), tensor.Compile(f)(matrix)
			if err := want.Err(); err != nil && strings.Contains(err.Error(), "internal error") {
				t.Errorf("%s%v: %v", method.Name, sample, err)
			} else if got.String() != want.String() {
				t.Errorf("%s%v: compiled gives %v, not %v", method.Name, sample, got, want)
			}
			f(nil)
		}
	}
}

// callWith takes each argument from a sample, or else leaves it zero. It gives the first result, if that is a tensor.
func callWith(method reflect.Method, receiver *tensor.Tensor, sample []any) *tensor.Tensor {
	args := []reflect.Value{reflect.ValueOf(receiver)}
	for i := 1; i < method.Type.NumIn(); i++ {
		arg := reflect.Zero(method.Type.In(i))
		if at := slices.IndexFunc(sample, func(v any) bool { return reflect.TypeOf(v).AssignableTo(arg.Type()) }); at >= 0 {
			arg = reflect.ValueOf(sample[at])
		}
		args = append(args, arg)
	}
	call := method.Func.Call
	if method.Type.IsVariadic() {
		call = method.Func.CallSlice
	}
	result, _ := reflect.TypeAssert[*tensor.Tensor](call(args)[0])
	return result
}
