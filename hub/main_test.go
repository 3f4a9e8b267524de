package hub_test

import (
	"os"
	"testing"
)

// TestMain keeps the machine's settings from the examples.
func TestMain(m *testing.M) {
	_ = os.Setenv("HF_HUB_OFFLINE", "0") // the name is valid
	m.Run()
}
