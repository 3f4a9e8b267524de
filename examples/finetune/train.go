package main

import (
	"context"
	"embed"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/tensor"
)

//go:embed gpt2.py
var source embed.FS

// plan says how to train. Each step takes a batch of passages, each of a length in tokens.
type plan struct {
	steps, batch, length int
	rate                 float64
}

// train is the whole loop, and changes the model's weights. Python has only the model and its loss.
func train(ctx context.Context, rt *magneto.Runtime, model magneto.Value, text []int64, p plan, log io.Writer) error {
	if p.batch < 1 || p.length < 1 || len(text) <= p.length {
		return fmt.Errorf("cannot take %d passages of %d tokens from a text of %d", p.batch, p.length+1, len(text))
	}

	// An error rides in the result of each step, so the last one reports it.
	gpt2, _ := rt.Import(ctx, "gpt2")
	optim, _ := rt.Import(ctx, "torch.optim")
	parameters, _ := model.Attr("parameters").Call(ctx)
	optimizer, err := optim.Attr("AdamW").Call(ctx, parameters, magneto.Kw("lr", p.rate))
	if err != nil {
		return err
	}
	lossOf := magneto.Compile(gpt2.Attr("loss")) // a function keeps its gradients, and they are compiled too

	random := rand.New(rand.NewPCG(0, 0))
	for step := range p.steps {
		var ids []int64
		for range p.batch {
			ids = append(ids, text[random.IntN(len(text)-p.length):][:p.length+1]...)
		}

		loss, _ := lossOf.Call(ctx, model, tensor.FromSlice(ids, p.batch, p.length+1))
		actions := []magneto.Value{loss.Attr("backward"), optimizer.Attr("step"), optimizer.Attr("zero_grad")}
		for _, action := range actions {
			if _, err := action.Call(ctx); err != nil {
				return err
			}
		}

		var value float64
		if err := loss.Decode(&value); err != nil {
			return err
		}
		fmt.Fprintf(log, "step %d: loss %.4f\n", step+1, value)
	}
	return nil
}
