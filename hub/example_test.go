package hub_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/magneto/magneto/hub"
	"github.com/magneto/magneto/internal/download/hubtest"
)

// mirror points the examples to a hub on this machine and to an empty cache. A program needs neither.
func mirror() (options []hub.Option, stop func()) {
	server := hubtest.New(map[string]string{"config.json": `{"layers": 6}`, "model.bin": "...", "README.md": "..."})
	cache, err := os.MkdirTemp("", "cache")
	if err != nil {
		log.Fatal(err)
	}
	return []hub.Option{hub.WithEndpoint(server.URL), hub.WithCache(cache), hub.WithToken("")}, func() {
		server.Close()
		_ = os.RemoveAll(cache)
	}
}

func ExampleDownload() {
	options, stop := mirror()
	defer stop()

	path, err := hub.Download(context.Background(), "owner/model", "config.json", options...)
	if err != nil {
		log.Fatal(err)
	}
	config, _ := os.ReadFile(path)
	fmt.Println(string(config))
	// Output: {"layers": 6}
}

func ExampleDownload_errors() {
	options, stop := mirror()
	defer stop()
	ctx := context.Background()

	_, err := hub.Download(ctx, "owner/model", "absent.json", options...)
	fmt.Println(errors.Is(err, hub.ErrNotFound))
	_, err = hub.Download(ctx, "owner/private", "config.json", options...)
	fmt.Println(errors.Is(err, hub.ErrDenied))
	_, err = hub.Download(ctx, "owner/model", "config.json", append(options, hub.WithOffline())...)
	fmt.Println(errors.Is(err, hub.ErrUnavailable), err)
	// Output:
	// true
	// true
	// true config.json of owner/model is not in the cache and cannot be downloaded: offline mode is on
}

func ExampleSnapshot() {
	options, stop := mirror()
	defer stop()

	folder, err := hub.Snapshot(context.Background(), "owner/model", []string{"*.json", "model.bin"}, options...)
	if err != nil {
		log.Fatal(err)
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		fmt.Println(entry.Name())
	}
	// Output:
	// config.json
	// model.bin
}
