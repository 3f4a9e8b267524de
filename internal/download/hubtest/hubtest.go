// Package hubtest is a hub on this machine, for tests.
package hubtest

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Repo is the one model that a Hub has.
const Repo = "owner/model"

// Hub serves a model's files. As the real one does, it sends for those that end in .bin to a second host.
type Hub struct {
	URL          string
	hub, storage *httptest.Server

	mutex     sync.Mutex
	files     map[string]string
	intercept func(http.ResponseWriter, *http.Request) bool
	requests  []*http.Request
}

// New starts a hub, which the caller closes.
func New(files map[string]string) *Hub {
	h := &Hub{files: files}
	routes := http.NewServeMux()
	routes.HandleFunc("/"+Repo+"/resolve/{revision}/{name...}", h.checked(h.resolve))
	routes.HandleFunc("/api/models/"+Repo+"/revision/{revision}", h.checked(h.info))
	routes.HandleFunc("/api/models/"+Repo+"/tree/{revision}", h.checked(h.tree))
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		Refuse(w, http.StatusUnauthorized, "RepoNotFound")
	})

	h.hub = httptest.NewServer(h.watched(routes.ServeHTTP))
	h.storage = httptest.NewServer(h.watched(func(w http.ResponseWriter, r *http.Request) {
		h.send(w, r, r.URL.Path[1:])
	}))
	h.URL = h.hub.URL
	return h
}

// Close stops both hosts.
func (h *Hub) Close() {
	h.hub.Close()
	h.storage.Close()
}

// Push makes a new commit.
func (h *Hub) Push(files map[string]string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.files = files
}

// Intercept shows each request to a function first, which reports whether it has answered.
func (h *Hub) Intercept(intercept func(http.ResponseWriter, *http.Request) bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.intercept = intercept
}

// Requests gives those that both hosts have had since the last call.
func (h *Hub) Requests() (requests []*http.Request) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	requests, h.requests = h.requests, nil
	return requests
}

// IsStorage reports whether a request went to the second host.
func (h *Hub) IsStorage(r *http.Request) bool { return "http://"+r.Host == h.storage.URL }

// Commit is the head of main.
func (h *Hub) Commit() string { return fmt.Sprintf("%x", sha1.Sum(fmt.Append(nil, h.current()))) }

// ETag names a file's contents.
func ETag(contents string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(contents))) }

// Refuse answers as the hub does.
func Refuse(w http.ResponseWriter, status int, code string) {
	w.Header().Set("X-Error-Code", code)
	w.WriteHeader(status)
}

func (h *Hub) current() map[string]string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.files
}

func (h *Hub) watched(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h.mutex.Lock()
		intercept := h.intercept
		h.requests = append(h.requests, r.Clone(r.Context()))
		h.mutex.Unlock()
		if intercept == nil || !intercept(w, r) {
			next(w, r)
		}
	}
}

func (h *Hub) checked(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if revision := r.PathValue("revision"); revision != "main" && revision != h.Commit() {
			Refuse(w, http.StatusNotFound, "RevisionNotFound")
			return
		}
		w.Header().Set("X-Repo-Commit", h.Commit())
		next(w, r)
	}
}

func (h *Hub) resolve(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	switch contents, ok := h.current()[name]; {
	case !ok:
		Refuse(w, http.StatusNotFound, "EntryNotFound")
	case strings.HasSuffix(name, ".bin"):
		w.Header().Set("X-Linked-Etag", strconv.Quote(ETag(contents)))
		w.Header().Set("X-Linked-Size", strconv.Itoa(len(contents)))
		http.Redirect(w, r, h.storage.URL+"/"+name+"?signature=secret", http.StatusFound)
	default:
		w.Header().Set("Etag", "W/"+strconv.Quote(ETag(contents)))
		h.send(w, r, name)
	}
}

func (h *Hub) send(w http.ResponseWriter, r *http.Request, name string) {
	http.ServeContent(w, r, name, time.Time{}, strings.NewReader(h.current()[name]))
}

func (h *Hub) info(w http.ResponseWriter, _ *http.Request) {
	var siblings []map[string]string
	for _, name := range slices.Sorted(maps.Keys(h.current())) {
		siblings = append(siblings, map[string]string{"rfilename": name})
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"id": Repo, "sha": h.Commit(), "siblings": siblings})
}

// tree has one file on each page.
func (h *Hub) tree(w http.ResponseWriter, r *http.Request) {
	names := slices.Sorted(maps.Keys(h.current()))
	page, _ := strconv.Atoi(r.FormValue("cursor"))
	if page+1 < len(names) {
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?cursor=%d>; rel="next"`, h.URL, r.URL.Path, page+1))
	}
	contents := h.current()[names[page]]
	_ = json.NewEncoder(w).Encode([]map[string]any{
		{"type": "file", "path": names[page], "size": len(contents), "oid": ETag(contents)},
	})
}
