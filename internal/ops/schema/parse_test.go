package schema

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	got, err := Parse(`f.x(Tensor(a -> *) self, Tensor?[] at, int[2]? pad=[0, 1], *, str mode="a,b") -> (Tensor(b!) out, int)`)
	want := &Schema{
		Name: "f", Overload: "x",
		Params: []Field{
			{Name: "self", Type: Type{Base: Tensor, Alias: "a"}},
			{Name: "at", Type: Type{Base: Tensor, List: true, Holes: true}},
			{Name: "pad", Type: Type{Base: Int, List: true, Length: 2, Optional: true}, Default: "[0, 1]"},
			{Name: "mode", Type: Type{Base: Str}, Default: `"a,b"`, KeywordOnly: true},
		},
		Results: []Field{{Name: "out", Type: Type{Base: Tensor, Alias: "b", Mutable: true}}, {Type: Type{Base: Int}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestParseRefusesFaults(t *testing.T) {
	for _, text := range []string{"f", "f(Tensor self)", "f(Tensor[ self) -> Tensor"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
