package hub_test

import (
	"context"
	"errors"
	"testing"

	"github.com/magneto/magneto/hub"
)

func TestZeroValues(t *testing.T) {
	options := []hub.Option{{}, hub.WithOffline(), hub.WithCache(t.TempDir())}
	if _, err := hub.Download(t.Context(), "a/b", "c", options...); !errors.Is(err, hub.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
	var none context.Context
	if _, err := hub.Snapshot(none, "a/b", nil, options...); err == nil {
		t.Error("a nil context was accepted")
	}
}
