package main

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/magneto/magneto/examples/internal/tiny"
)

func tinyHandler(t *testing.T) http.Handler {
	const config = `{"vocab_size": 90, "hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2,
		"num_hidden_layers": 2, "max_position_embeddings": 256, "type_vocab_size": 2, "layer_norm_eps": 1e-12}`
	folder := tiny.Folder(t, source, "bert", "SentenceEncoder", config, "wordpiece")
	return newHandler(tiny.Must(newEncoder(t.Context(), tiny.Runtime(t, source), folder)))
}

func post(handler http.Handler, body string) (status int, vectors [][]float64) {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/embed", strings.NewReader(body)))
	var answer struct{ Embeddings [][]float64 }
	_ = json.Unmarshal(response.Body.Bytes(), &answer) // a wrong answer has no vectors
	return response.Code, answer.Embeddings
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func TestEmbed(t *testing.T) {
	handler := tinyHandler(t)
	_, alone := post(handler, `{"texts": ["the cat"]}`)
	_, batch := post(handler, `{"texts": ["the cat", "", "`+strings.Repeat("text ", 300)+`"]}`)
	if len(alone) != 1 || len(batch) != 3 || math.Abs(dot(alone[0], batch[0])-1) > 1e-5 ||
		dot(batch[0], batch[2]) > 0.9999 {
		t.Errorf("padding changes a vector, or the text does not: %v and %v", alone, batch)
	}

	for body, want := range map[string]int{
		`{"texts": []}`:    http.StatusBadRequest,
		`{"texts": "cat"}`: http.StatusBadRequest,
		`{"texts": [""` + strings.Repeat(`, ""`, maxTexts) + `]}`: http.StatusBadRequest,
		strings.Repeat(" ", maxBodyBytes+1):                       http.StatusRequestEntityTooLarge,
	} {
		if status, _ := post(handler, body); status != want {
			t.Errorf("%.20q gives %d, want %d", body, status, want)
		}
	}
}

func TestShutdownFinishesRequests(t *testing.T) {
	handler, listener := tinyHandler(t), tiny.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() {
		stopped <- serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			stop()
			time.Sleep(50 * time.Millisecond)
			handler.ServeHTTP(w, r)
		}))
	}()

	response := tiny.Must(http.Post("http://"+listener.Addr().String()+"/embed", "",
		strings.NewReader(`{"texts": ["a"]}`)))
	defer response.Body.Close()
	if body := tiny.Must(io.ReadAll(response.Body)); response.StatusCode != http.StatusOK {
		t.Errorf("got %s", body)
	}
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
