// Command embeddings serves sentence embeddings over HTTP. Given texts, it prints their embeddings instead.
//
//	go run ./examples/embeddings
//	curl localhost:8080/embed -d '{"texts": ["A cat sits on the mat."]}'
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/hub"
)

func main() {
	model := flag.String("model", "sentence-transformers/all-MiniLM-L6-v2", "a model on the hub, or its folder")
	address := flag.String("listen", "localhost:8080", "the address to serve on")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := run(ctx, *model, *address, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, model, address string, texts []string) error {
	folder, err := locate(ctx, model)
	if err != nil {
		return err
	}
	rt, err := magneto.New(magneto.WithFS(source))
	if err != nil {
		return err
	}
	defer rt.Close()
	encoder, err := newEncoder(ctx, rt, folder)
	if err != nil {
		return err
	}

	if len(texts) > 0 {
		vectors, err := encoder.embed(ctx, texts)
		if err != nil {
			return err
		}
		return json.NewEncoder(os.Stdout).Encode(vectors)
	}

	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	log.Printf("listening on http://%s", listener.Addr())
	return serve(ctx, listener, newHandler(encoder))
}

// locate gives the folder of a model. It downloads one that is neither a folder nor in the cache.
func locate(ctx context.Context, model string) (string, error) {
	if info, err := os.Stat(model); err == nil && info.IsDir() {
		return filepath.Abs(model)
	}
	files := []string{"config.json", "tokenizer.json", "model.safetensors"}
	return hub.Snapshot(ctx, model, files, hub.WithCacheFirst(), hub.WithProgress(os.Stderr))
}
