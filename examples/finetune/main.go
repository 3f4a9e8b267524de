// Command finetune teaches DistilGPT2 the style of a text file, and saves a folder that transformers can load.
//
//	go run ./examples/finetune -out tuned book.txt
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/hub"
	"github.com/magneto/magneto/tokenizer"
)

func main() {
	var p plan
	model := flag.String("model", "distilbert/distilgpt2", "a GPT-2 on the hub, or its folder")
	out := flag.String("out", "tuned", "the folder to save the model in")
	flag.IntVar(&p.steps, "steps", 50, "how many times to change the weights")
	flag.IntVar(&p.batch, "batch", 2, "the passages in a step")
	flag.IntVar(&p.length, "length", 64, "the tokens in a passage")
	flag.Float64Var(&p.rate, "rate", 5e-5, "the learning rate")
	flag.Parse()

	log.SetFlags(0)
	if flag.NArg() != 1 {
		log.Fatal("usage: finetune [flags] TEXT-FILE")
	}
	if err := run(context.Background(), *model, flag.Arg(0), *out, p, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, name, textFile, out string, p plan, progress io.Writer) error {
	folder, err := locate(ctx, name)
	if err != nil {
		return err
	}
	text, err := readTokens(folder, textFile)
	if err != nil {
		return err
	}
	config, err := os.ReadFile(filepath.Join(folder, "config.json"))
	if err = errors.Join(err, os.MkdirAll(out, 0o777)); err != nil {
		return err
	}

	rt, err := magneto.New(magneto.WithFS(source))
	if err != nil {
		return err
	}
	defer rt.Close()
	gpt2, _ := rt.Import(ctx, "gpt2") // an error rides on to LoadWeights
	model, _ := gpt2.Attr("GPT2").Call(ctx, config)
	if err := model.LoadWeights(folder); err != nil {
		return err
	}

	if err := train(ctx, rt, model, text, p, progress); err != nil {
		return err
	}
	return errors.Join(model.SaveWeights(filepath.Join(out, "model.safetensors")),
		copyFile(folder, out, "config.json"), copyFile(folder, out, "tokenizer.json"))
}

func readTokens(folder, textFile string) ([]int64, error) {
	text, err := os.ReadFile(textFile)
	if err != nil {
		return nil, err
	}
	t, err := tokenizer.Load(filepath.Join(folder, "tokenizer.json"))
	if err != nil {
		return nil, err
	}
	encoding, err := t.Encode(strings.NewReplacer("\ufeff", "", "\r\n", "\n").Replace(string(text)))
	return encoding.IDs, err
}

func copyFile(from, to, name string) error {
	data, err := os.ReadFile(filepath.Join(from, name))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, name), data, 0o666)
}

// locate gives the folder of a model. It downloads one that is neither a folder nor in the cache.
func locate(ctx context.Context, model string) (string, error) {
	if info, err := os.Stat(model); err == nil && info.IsDir() {
		return filepath.Abs(model)
	}
	files := []string{"config.json", "tokenizer.json", "model.safetensors"}
	return hub.Snapshot(ctx, model, files, hub.WithCacheFirst(), hub.WithProgress(os.Stderr))
}
