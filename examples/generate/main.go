// Command generate answers a question with SmolLM2, and prints each word as the model writes it.
//
//	go run ./examples/generate "Why is the sky blue?"
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/hub"
)

func main() {
	model := flag.String("model", "HuggingFaceTB/SmolLM2-135M-Instruct", "a model on the hub, or its folder")
	tokens := flag.Uint("tokens", 200, "the most tokens to write")
	temperature := flag.Float64("temperature", 0, "how freely to choose; 0 takes the likeliest token")
	seed := flag.Uint64("seed", 0, "the seed of the choices")
	flag.Parse()

	log.SetFlags(0)
	if flag.NArg() == 0 {
		log.Fatal("usage: generate [flags] QUESTION")
	}
	question, choose := strings.Join(flag.Args(), " "), newChooser(*temperature, *seed)
	if err := run(context.Background(), *model, question, int(*tokens), choose); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, model, question string, tokens int, choose chooser) error {
	folder, err := locate(ctx, model)
	if err != nil {
		return err
	}
	rt, err := magneto.New(magneto.WithFS(source))
	if err != nil {
		return err
	}
	defer rt.Close()
	writer, err := newWriter(ctx, rt, folder)
	if err != nil {
		return err
	}

	prompt, err := writer.chat(question)
	if err != nil {
		return err
	}
	defer fmt.Println()
	return writer.write(ctx, os.Stdout, prompt, tokens, choose)
}

// locate gives the folder of a model. It downloads one that is neither a folder nor in the cache.
func locate(ctx context.Context, model string) (string, error) {
	if info, err := os.Stat(model); err == nil && info.IsDir() {
		return filepath.Abs(model)
	}
	files := []string{"config.json", "tokenizer.json", "model.safetensors"}
	return hub.Snapshot(ctx, model, files, hub.WithCacheFirst(), hub.WithProgress(os.Stderr))
}
