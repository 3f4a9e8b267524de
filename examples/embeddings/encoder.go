package main

import (
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
	"github.com/magneto/magneto/tokenizer"
)

//go:embed bert.py
var source embed.FS

// maxTokens is where sentence-transformers cuts a text for this model.
const maxTokens = 256

// encoder turns texts into vectors. Any number of goroutines may use it, on one copy of the weights.
type encoder struct {
	tokenizer *tokenizer.Tokenizer
	model     magneto.Value
}

func newEncoder(ctx context.Context, rt *magneto.Runtime, folder string) (*encoder, error) {
	var e encoder
	var tokenizerErr, modelErr error
	var loading sync.WaitGroup
	loading.Go(func() {
		e.tokenizer, tokenizerErr = tokenizer.Load(filepath.Join(folder, "tokenizer.json"),
			tokenizer.WithTruncation(maxTokens), tokenizer.WithPadding(1))
	})
	e.model, modelErr = loadModel(ctx, rt, folder)
	loading.Wait()
	return &e, errors.Join(tokenizerErr, modelErr)
}

func loadModel(ctx context.Context, rt *magneto.Runtime, folder string) (magneto.Value, error) {
	config, err := os.ReadFile(filepath.Join(folder, "config.json"))
	if err != nil {
		return magneto.Value{}, err
	}

	// An error rides in the result of each step, so the last one reports it.
	bert, _ := rt.Import(ctx, "bert")
	model, _ := bert.Attr("SentenceEncoder").Call(ctx, config)
	if err := model.LoadWeights(folder); err != nil {
		return magneto.Value{}, err
	}
	return magneto.Compile(model, magneto.Kw("dynamic", true)), nil
}

// embed gives a vector of length one for each text. There must be at least one.
func (e *encoder) embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	encodings, err := e.tokenizer.EncodeBatch(texts)
	if err != nil {
		return nil, err
	}
	var ids, mask []int64
	for _, encoding := range encodings {
		ids, mask = append(ids, encoding.IDs...), append(mask, encoding.AttentionMask...)
	}

	shape := []int{len(texts), len(ids) / len(texts)}
	out, _ := e.model.Call(ctx, tensor.FromSlice(ids, shape...), tensor.FromSlice(mask, shape...))
	err = out.Decode(&vectors)
	return vectors, err
}
