package magneto_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

func TestExportedModel(t *testing.T) {
	rt, err := magneto.New(magneto.WithPath("internal/torch/testdata/models/files"))
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	model, err := rt.Load(t.Context(), "encoder.pt2")
	if err != nil {
		t.Fatal(err)
	}

	encode := func(model magneto.Value, length int) (*tensor.Tensor, error) {
		ids := tensor.NewGenerator(0).RandInt(0, 9, 2, length)
		out, err := model.Call(t.Context(), ids, ids.Gt(7))
		if err != nil {
			return nil, err
		}
		return out.Attr("hidden").Tensor()
	}
	fast := magneto.Compile(model)
	for _, length := range []int{5, 3, 16} {
		got, err := encode(fast, length)
		want, wantErr := encode(model, length)
		same, _ := tensor.Item[bool](got.IsClose(want, 1e-4, 1e-5).All())
		if !same || !slices.Equal(got.Shape(), []int{2, length, 4}) {
			t.Errorf("got %v (%v), want %v (%v)", got, err, want, wantErr)
		}
	}
	if _, err := encode(fast, 17); err == nil || !strings.Contains(err.Error(), "ids.size()[1] <= 16 (got 17)") {
		t.Errorf("a length out of range gave %v", err)
	}
}
