// Command classify names what pictures show, with timm's ResNet-18.
//
//	go run ./examples/classify photo.jpg
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/magneto/magneto"
	"github.com/magneto/magneto/hub"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: classify PICTURE...")
	}

	ctx := context.Background()
	weights, err := hub.Download(ctx, "timm/resnet18.a1_in1k", "model.safetensors",
		hub.WithCacheFirst(), hub.WithProgress(os.Stderr))
	if err != nil {
		log.Fatal(err)
	}
	names, err := classNames(ctx)
	if err != nil {
		log.Fatal(err)
	}
	if err := run(ctx, os.Stdout, weights, names, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

// classNames takes ImageNet's from another model, since timm's configuration leaves them out.
func classNames(ctx context.Context) (map[int]string, error) {
	path, err := hub.Download(ctx, "microsoft/resnet-50", "config.json", hub.WithCacheFirst())
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var config struct {
		Names map[int]string `json:"id2label"`
	}
	err = json.Unmarshal(data, &config)
	return config.Names, err
}

func run(ctx context.Context, out io.Writer, weights string, names map[int]string, paths []string) error {
	rt, err := magneto.New(magneto.WithFS(source))
	if err != nil {
		return err
	}
	defer rt.Close()
	model, err := loadModel(ctx, rt, weights, len(names))
	if err != nil {
		return err
	}

	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		chances, err := classify(ctx, model, file)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}

		fmt.Fprintln(out, path)
		likeliest := slices.SortedFunc(maps.Keys(names),
			func(a, b int) int { return cmp.Compare(chances[b], chances[a]) })
		for _, class := range likeliest[:min(5, len(likeliest))] {
			fmt.Fprintf(out, "%7.2f%%  %3d %s\n", 100*chances[class], class, names[class])
		}
	}
	return nil
}
