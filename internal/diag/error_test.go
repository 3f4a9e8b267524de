package diag

import (
	"errors"
	"strings"
	"testing"
)

func TestTry(t *testing.T) {
	var none []int
	tests := []struct {
		run     func()
		kind    Kind
		message string
	}{
		{func() { Raise(Index, "index %d", 7) }, Index, "index 7"},
		{func() { _ = none[len(none)] }, Internal, "index out of range"},
	}
	for _, test := range tests {
		var failure *Error
		if !errors.As(Try(test.run), &failure) {
			t.Fatalf("%s: nothing was caught", test.message)
		}
		if failure.Kind != test.kind || !strings.Contains(failure.Message, test.message) {
			t.Errorf("got %v %q, want %v %q", failure.Kind, failure.Message, test.kind, test.message)
		}
	}
	if err := Try(func() {}); err != nil {
		t.Errorf("a clean run gave %v", err)
	}
}
