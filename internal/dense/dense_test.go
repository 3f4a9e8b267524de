package dense

import (
	"math"
	"slices"
	"testing"
)

func TestPromote(t *testing.T) {
	for _, test := range [][3]DType{
		{Bool, Int8, Int8}, {Uint8, Int8, Int16}, {Uint8, Int32, Int32}, {Int64, Float16, Float16},
		{Float16, BFloat16, Float32}, {Float64, Complex64, Complex128}, {Uint16, Int32, NoDType},
		{Uint32, Float32, Float32},
	} {
		if Promote(test[0], test[1]) != test[2] || Promote(test[1], test[0]) != test[2] {
			t.Errorf("%v with %v is not %v", test[0], test[1], test[2])
		}
	}
}

func TestEveryHalfRoundTripsAndTiesGoToEven(t *testing.T) {
	for h := range Half(0x7bff) {
		if back := ToHalf(h.Float32()); back != h {
			t.Fatalf("%#x came back as %#x", h, back)
		}
		middle := (h.Float32() + (h + 1).Float32()) / 2
		if got := ToHalf(middle); got != h+h&1 {
			t.Fatalf("the tie above %#x went to %#x", h, got)
		}
	}
	if got := ToHalf(65520).Float32(); !math.IsInf(float64(got), 1) {
		t.Errorf("65520 became %v", got)
	}
	if got := ToBrain(257).Float32(); got != 256 {
		t.Errorf("257 became %v", got)
	}
}

func TestOffsetsFollowStrides(t *testing.T) {
	view := View{Sizes: []int{2, 3}, Strides: []int{1, 4}, Offset: 5}
	if got := slices.Collect(view.Offsets()); !slices.Equal(got, []int{5, 9, 13, 6, 10, 14}) {
		t.Errorf("got %v", got)
	}
}

func TestElementsRoundTrip(t *testing.T) {
	for _, dtype := range DTypes() {
		view, err := new(Allocator).NewView(dtype, 3)
		if err != nil {
			t.Fatal(err)
		}
		view.SetFloat(1, 1)
		view.SetInt(2, 0)
		if view.Int(1) != 1 || view.Complex(2) != 0 {
			t.Errorf("%v read back %v and %v", dtype, view.Int(1), view.Complex(2))
		}
	}
}

func TestAbsurdSizesAreRefused(t *testing.T) {
	for _, sizes := range [][]int{{-1}, {1 << 40, 1 << 40}, {1 << 50}} {
		if _, err := new(Allocator).NewView(Float32, sizes...); err == nil {
			t.Errorf("%v was allocated", sizes)
		}
	}
}
