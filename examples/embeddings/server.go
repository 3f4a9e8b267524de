package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"runtime"
	"time"
)

// The limits of a request.
const (
	maxBodyBytes = 1 << 20
	maxTexts     = 64
	// maxWaiting is how many requests may be in hand. Others are turned away at once.
	maxWaiting = 256
	timeLimit  = 30 * time.Second
)

// serve answers until ctx ends, and then finishes the requests that it has begun.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadTimeout: timeLimit, WriteTimeout: 2 * timeLimit}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	patience, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	return server.Shutdown(patience)
}

// service is POST /embed, from {"texts": [...]} to {"embeddings": [[...], ...]}.
type service struct {
	encoder *encoder
	// A request holds a place in waiting, and while it computes one in running. That bounds the memory in use.
	waiting, running chan struct{}
}

func newHandler(e *encoder) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("POST /embed",
		&service{e, make(chan struct{}, maxWaiting), make(chan struct{}, runtime.GOMAXPROCS(0))})
	routes.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	return routes
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	select {
	case s.waiting <- struct{}{}:
		defer func() { <-s.waiting }()
	default:
		reply(w, http.StatusServiceUnavailable, "error", "the service is busy")
		return
	}

	texts, err := readTexts(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		reply(w, http.StatusRequestEntityTooLarge, "error", fmt.Sprintf("a request may have %d bytes", maxBodyBytes))
		return
	} else if err != nil {
		reply(w, http.StatusBadRequest, "error", err.Error())
		return
	}

	ctx, cancel := context.WithTimeout(r.Context(), timeLimit) // also ends if the client leaves
	defer cancel()
	switch vectors, err := s.embed(ctx, texts); {
	case err == nil:
		reply(w, http.StatusOK, "embeddings", vectors)
	case ctx.Err() != nil:
		reply(w, http.StatusServiceUnavailable, "error", "the request ran out of time")
	default:
		log.Print(err)
		reply(w, http.StatusInternalServerError, "error", "the model failed")
	}
}

func readTexts(body io.Reader) ([]string, error) {
	var request struct{ Texts []string }
	if data, err := io.ReadAll(body); err != nil {
		return nil, err
	} else if err := json.Unmarshal(data, &request); err != nil {
		return nil, fmt.Errorf(`the body must be {"texts": ["..."]}: %w`, err)
	}
	if count := len(request.Texts); count == 0 || count > maxTexts {
		return nil, fmt.Errorf(`"texts" must have from 1 to %d items, not %d`, maxTexts, count)
	}
	return request.Texts, nil
}

func (s *service) embed(ctx context.Context, texts []string) ([][]float32, error) {
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		return s.encoder.embed(ctx, texts)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func reply(w http.ResponseWriter, status int, key string, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{key: value}) // the client has left
}
