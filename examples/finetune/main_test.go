package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/magneto/magneto/examples/internal/tiny"
)

func TestSavedModelHasLearnt(t *testing.T) {
	const config = `{"vocab_size": 300, "n_embd": 16, "n_head": 2, "n_layer": 1, "n_positions": 16}`
	text, tuned := filepath.Join(t.TempDir(), "text"), t.TempDir()
	if err := os.WriteFile(text, []byte(strings.Repeat("the cat sat on the mat. ", 20)), 0o666); err != nil {
		t.Fatal(err)
	}
	firstLoss := func(model string, steps int) (loss float64) {
		var log bytes.Buffer
		if err := run(t.Context(), model, text, tuned, plan{steps, 2, 8, 0.02}, &log); err != nil {
			t.Fatal(err)
		}
		tiny.Must(fmt.Sscanf(log.String(), "step 1: loss %f", &loss))
		return loss
	}

	before := firstLoss(tiny.Folder(t, source, "gpt2", "GPT2", config, "bpe"), 40)
	if after := firstLoss(tuned, 1); after > before/2 {
		t.Errorf("the loss goes from %v to %v", before, after)
	}
}
