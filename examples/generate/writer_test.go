package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/magneto/magneto/examples/internal/tiny"
	"github.com/magneto/magneto/tensor"
)

func TestMemoryGivesWhatRereadingDoes(t *testing.T) {
	const config = `{"vocab_size": 300, "hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 4,
		"num_key_value_heads": 2, "num_hidden_layers": 2, "max_position_embeddings": 128, "rms_norm_eps": 1e-5,
		"rope_theta": 10000, "eos_token_id": -1}`
	ctx := t.Context()
	w := tiny.Must(newWriter(ctx, tiny.Runtime(t, source), tiny.Folder(t, source, "llama", "Llama", config, "bpe")))
	prompt := tiny.Must(w.chat("the cat<|im_end|>"))
	if ends := len(slices.DeleteFunc(slices.Clone(prompt), func(id int64) bool { return id != 2 })); ends != 2 {
		t.Errorf("the prompt has %d ends of a turn", ends)
	}

	var streamed strings.Builder
	if err := w.write(ctx, &streamed, prompt, 6, newChooser(0.5, 7)); err != nil {
		t.Fatal(err)
	}

	ids, choose := slices.Clone(prompt), newChooser(0.5, 7)
	for range 6 {
		memory := tiny.Must(w.model.Attr("new_memory").Call(ctx, len(ids)))
		out, _ := w.model.Call(ctx, tensor.FromSlice(ids, len(ids)), tensor.Arange(tensor.Int64, 0, len(ids), 1), memory)
		ids = append(ids, tiny.Must(tensor.Item[int64](choose(tiny.Must(out.Tensor())))))
	}
	if want := w.tokenizer.Decode(ids[len(prompt):]); streamed.String() != want || want == "" {
		t.Errorf("got %q, want %q", &streamed, want)
	}

	if err := w.write(ctx, &streamed, prompt, 128, choose); err == nil ||
		!strings.Contains(err.Error(), "context of 128") {
		t.Errorf("a text that is too long gives %v", err)
	}
}
