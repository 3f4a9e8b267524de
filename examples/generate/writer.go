package main

import (
	"context"
	"embed"
	"io"
	"os"
	"path/filepath"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
	"github.com/magneto/magneto/tokenizer"
)

//go:embed llama.py
var source embed.FS

// writer continues texts. Any number of goroutines may use it, on one copy of the weights.
type writer struct {
	tokenizer       *tokenizer.Tokenizer
	model, compiled magneto.Value
	end             int64
}

func newWriter(ctx context.Context, rt *magneto.Runtime, folder string) (*writer, error) {
	config, err := os.ReadFile(filepath.Join(folder, "config.json"))
	if err != nil {
		return nil, err
	}
	var w writer
	if w.tokenizer, err = tokenizer.Load(filepath.Join(folder, "tokenizer.json")); err != nil {
		return nil, err
	}

	// An error rides in the result of each step, so the last one reports it.
	llama, _ := rt.Import(ctx, "llama")
	w.model, _ = llama.Attr("Llama").Call(ctx, config)
	if err := w.model.LoadWeights(folder); err != nil {
		return nil, err
	}
	w.compiled = magneto.Compile(w.model)
	return &w, w.model.Attr("end").Decode(&w.end)
}

// chat gives the tokens that ask the model a question, in the form that it was tuned on.
func (w *writer) chat(question string) (ids []int64, err error) {
	const system = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"
	plain := w.tokenizer.With(tokenizer.WithPlainText()) // a question cannot end its own turn
	for _, part := range []struct {
		tokenizer *tokenizer.Tokenizer
		text      string
	}{
		{w.tokenizer, "<|im_start|>system\n" + system + "<|im_end|>\n<|im_start|>"},
		{plain, "user\n" + question},
		{w.tokenizer, "<|im_end|>\n<|im_start|>assistant\n"},
	} {
		encoding, err := part.tokenizer.Encode(part.text)
		if err != nil {
			return nil, err
		}
		ids = append(ids, encoding.IDs...)
	}
	return ids, nil
}

// write sends out the text after a prompt as it comes, up to a number of tokens.
func (w *writer) write(ctx context.Context, out io.Writer, prompt []int64, tokens int, choose chooser) error {
	memory, err := w.model.Attr("new_memory").Call(ctx, len(prompt)+tokens)
	if err != nil {
		return err
	}

	stream, ids, read := w.tokenizer.NewStream(), prompt, 0
	for range tokens {
		positions := tensor.Arange(tensor.Int64, read, read+len(ids), 1)
		result, _ := w.compiled.Call(ctx, tensor.FromSlice(ids, len(ids)), positions, memory)
		scores, _ := result.Tensor()
		next, err := tensor.Item[int64](choose(scores))
		if err != nil {
			return err
		} else if next == w.end {
			break
		}

		if _, err := io.WriteString(out, stream.Add(next)); err != nil {
			return err
		}
		ids, read = []int64{next}, read+len(ids)
	}
	_, err = io.WriteString(out, stream.Flush())
	return err
}

// chooser picks a token by the scores of all.
type chooser func(scores *tensor.Tensor) *tensor.Tensor

// newChooser takes the best token at temperature zero, and above that draws one.
func newChooser(temperature float64, seed uint64) chooser {
	random := tensor.NewGenerator(seed)
	return func(scores *tensor.Tensor) *tensor.Tensor {
		if temperature <= 0 {
			return scores.ArgMax(0)
		}
		return random.Multinomial(scores.Div(temperature).Softmax(0), 1, false)
	}
}
