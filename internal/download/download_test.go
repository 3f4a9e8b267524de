package download_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/magneto/magneto/internal/download"
	"github.com/magneto/magneto/internal/download/hubtest"
)

var (
	repo    = download.Repo{ID: hubtest.Repo}
	weights = strings.Repeat("0123456789", 1000)
	files   = map[string]string{"config.json": "{}", "model.bin": weights, "a b/é #1.txt": "odd", "empty": ""}
)

func start(t *testing.T) (*hubtest.Hub, *download.Client) {
	t.Helper()
	t.Parallel()
	hub := hubtest.New(files)
	t.Cleanup(hub.Close)
	variables := map[string]string{"HF_ENDPOINT": hub.URL + "/", "HF_HOME": filepath.Join(t.TempDir(), "mes modèles")}
	client := download.FromEnvironment(func(name string) string { return variables[name] }, download.OS)
	client.Backoff = time.Millisecond
	return hub, client
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s has %d bytes (%v), not the %d expected", path, len(got), err, len(want))
	}
}

func wantFile(t *testing.T, c *download.Client, name, want string) string {
	t.Helper()
	path, err := c.File(t.Context(), repo, name)
	if err != nil {
		t.Fatal(err)
	}
	wantContents(t, path, want)
	return path
}

func wantKind(t *testing.T, err error, kind download.Kind) {
	t.Helper()
	if failure, ok := errors.AsType[*download.Error](err); !ok || failure.Kind != kind {
		t.Errorf("got %v, want %s", err, kind)
	}
}

// transfers gives the Range header of each GET that the storage host has had.
func transfers(hub *hubtest.Hub) (ranges []string) {
	for _, r := range hub.Requests() {
		if hub.IsStorage(r) && r.Method == http.MethodGet {
			ranges = append(ranges, r.Header.Get("Range"))
		}
	}
	return ranges
}

func TestLayout(t *testing.T) {
	hub, c := start(t)
	root := filepath.Join(c.Cache, "models--owner--model")
	for name, contents := range files {
		if path := wantFile(t, c, name, contents); path != filepath.Join(root, "snapshots", hub.Commit(), name) {
			t.Errorf("%s is at %s", name, path)
		}
	}
	wantContents(t, filepath.Join(root, "refs", "main"), hub.Commit())
	target, _ := os.Readlink(wantFile(t, c, "model.bin", weights))
	if runtime.GOOS != "windows" && target != "../../blobs/"+hubtest.ETag(weights) {
		t.Errorf("the link is to %q", target)
	}

	_, err := c.File(t.Context(), repo, "absent")
	wantKind(t, err, download.NoFile)
	if _, absent, _ := c.Cached(repo, "absent"); !absent {
		t.Error("the absence is not remembered")
	}
}

func TestNewCommitReusesBlobs(t *testing.T) {
	hub, c := start(t)
	old := wantFile(t, c, "config.json", "{}")
	wantFile(t, c, "model.bin", weights)
	hub.Push(map[string]string{"config.json": "[]", "model.bin": weights})
	wantFile(t, c, "config.json", "[]")
	wantFile(t, c, "model.bin", weights)
	wantContents(t, old, "{}")
	if got := transfers(hub); len(got) != 1 && runtime.GOOS != "windows" {
		t.Errorf("%d transfers", len(got))
	}
	c.Force = true
	if wantFile(t, c, "model.bin", weights); len(transfers(hub)) != 1 {
		t.Error("Force fetched nothing")
	}
}

func TestWithoutLinks(t *testing.T) {
	_, c := start(t)
	c.NoSymlinks = true
	if info, _ := os.Lstat(wantFile(t, c, "model.bin", weights)); !info.Mode().IsRegular() {
		t.Errorf("the file is %v", info.Mode())
	}
}

func TestTokenStaysWithTheEndpoint(t *testing.T) {
	hub, c := start(t)
	c.Token, c.Header = "hf_secret", http.Header{"X-Key": {"secret"}}
	wantFile(t, c, "model.bin", weights)
	requests := hub.Requests()
	for _, r := range requests {
		want := "Bearer hf_secret secret"
		if hub.IsStorage(r) {
			want = " "
		}
		if got := r.Header.Get("Authorization") + " " + r.Header.Get("X-Key"); got != want {
			t.Errorf("%s %s got %q", r.Method, r.URL, got)
		}
	}
	if !slices.ContainsFunc(requests, hub.IsStorage) {
		t.Error("nothing was redirected")
	}
}

func TestRenamedRepository(t *testing.T) {
	hub, c := start(t)
	hub.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		rest, isOld := strings.CutPrefix(r.URL.Path, "/old/")
		if isOld {
			http.Redirect(w, r, "/"+hubtest.Repo+"/"+rest, http.StatusTemporaryRedirect)
		}
		return isOld
	})
	path, err := c.File(t.Context(), download.Repo{ID: "old"}, "model.bin")
	if err != nil {
		t.Fatal(err)
	}
	wantContents(t, path, weights)
}

// sendPart promises all of the weights, and sends their start.
func sendPart(w http.ResponseWriter, part string) {
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
	_, _ = w.Write([]byte(part))
	w.(http.Flusher).Flush()
}

func TestRecovery(t *testing.T) {
	for name, test := range map[string]struct {
		faults []http.HandlerFunc
		ranges []string
	}{
		"busy": {[]http.HandlerFunc{
			func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
			func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		}, []string{"", "", ""}},
		"cut": {[]http.HandlerFunc{
			func(w http.ResponseWriter, _ *http.Request) { sendPart(w, weights[:3000]) },
		}, []string{"", "bytes=3000-"}},
		"range ignored": {[]http.HandlerFunc{
			func(w http.ResponseWriter, _ *http.Request) { sendPart(w, weights[:3000]) },
			func(w http.ResponseWriter, _ *http.Request) { sendPart(w, weights) },
		}, []string{"", "bytes=3000-"}},
		"damaged": {[]http.HandlerFunc{
			func(w http.ResponseWriter, _ *http.Request) { sendPart(w, "wrong") },
		}, []string{"", "bytes=5-", ""}},
		"stalled": {[]http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
			sendPart(w, weights[:10])
			<-r.Context().Done()
		}}, []string{"", "bytes=10-"}},
	} {
		t.Run(name, func(t *testing.T) {
			hub, c := start(t)
			c.StallTimeout = 2 * time.Second
			var count atomic.Int32
			hub.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
				if !hub.IsStorage(r) || int(count.Add(1)) > len(test.faults) {
					return false
				}
				test.faults[count.Load()-1](w, r)
				return true
			})
			wantFile(t, c, "model.bin", weights)
			if got := transfers(hub); !slices.Equal(got, test.ranges) {
				t.Errorf("asked for %q, want %q", got, test.ranges)
			}
		})
	}
}

func TestCancelledDownloadIsResumed(t *testing.T) {
	hub, c := start(t)
	ctx, cancel := context.WithCancel(t.Context())
	partial := filepath.Join(c.Cache, repo.Folder(), "blobs", hubtest.ETag(weights)+".incomplete")
	hub.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if hub.IsStorage(r) {
			sendPart(w, weights[:100])
			for data := []byte(nil); len(data) < 100; time.Sleep(time.Millisecond) {
				data, _ = os.ReadFile(partial)
			}
			cancel()
		}
		return hub.IsStorage(r)
	})
	if _, err := c.File(ctx, repo, "model.bin"); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}

	hub.Intercept(nil)
	wantFile(t, c, "model.bin", weights)
	if got := transfers(hub); !slices.Equal(got, []string{"", "bytes=100-"}) {
		t.Errorf("asked for %q", got)
	}
}

func TestDamageIsNeverKept(t *testing.T) {
	hub, c := start(t)
	wantFile(t, c, "model.bin", weights)
	hub.Push(map[string]string{"model.bin": "new"})
	hub.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if hub.IsStorage(r) {
			_, _ = w.Write([]byte("bad"))
		}
		return hub.IsStorage(r)
	})
	if _, err := c.File(t.Context(), repo, "model.bin"); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("got %v", err)
	}
	c.Offline = true
	wantFile(t, c, "model.bin", weights)
}

func TestOneTransferForMany(t *testing.T) {
	hub, c := start(t)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if _, err := c.File(t.Context(), repo, "model.bin"); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if got := transfers(hub); len(got) != 1 {
		t.Errorf("%d transfers", len(got))
	}
}

func TestCacheStandsIn(t *testing.T) {
	hub, c := start(t)
	wantFile(t, c, "config.json", "{}")
	hub.Requests()
	for _, change := range []func(*download.Client){
		func(c *download.Client) { c.Offline = true },
		func(c *download.Client) { c.CacheFirst = true },
		func(c *download.Client) { c.Refusal = fs.ErrPermission },
	} {
		changed := *c
		change(&changed)
		wantFile(t, &changed, "config.json", "{}")
	}
	if _, err := c.File(t.Context(), download.Repo{ID: repo.ID, Revision: hub.Commit()}, "config.json"); err != nil {
		t.Error(err)
	}
	if requests := hub.Requests(); len(requests) > 0 {
		t.Errorf("%d requests", len(requests))
	}

	hub.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	wantFile(t, c, "config.json", "{}")
	_, err := c.File(t.Context(), repo, "model.bin")
	wantKind(t, err, download.NotCached)
}

func TestRefusals(t *testing.T) {
	hub, c := start(t)
	hub.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		switch filepath.Base(r.URL.Path) {
		case "gated":
			hubtest.Refuse(w, http.StatusForbidden, "GatedRepo")
		case "etag":
			w.Header().Set("X-Repo-Commit", hub.Commit())
			w.Header().Set("Etag", `"../../outside"`)
		default:
			return false
		}
		return true
	})
	for _, test := range []struct {
		repo download.Repo
		name string
		kind download.Kind
	}{
		{repo, "gated", download.Gated},
		{repo, "etag", download.NotCached},
		{download.Repo{ID: "other"}, "x", download.NoRepo},
		{download.Repo{ID: repo.ID, Revision: "refs/pr/1"}, "x", download.NoRevision},
		{download.Repo{ID: repo.ID, Revision: "../x"}, "x", download.Invalid},
		{download.Repo{ID: "../x"}, "x", download.Invalid},
		{download.Repo{ID: "a/b/c"}, "x", download.Invalid},
		{download.Repo{}, "x", download.Invalid},
		{repo, "../x", download.Invalid},
		{repo, "/x", download.Invalid},
	} {
		_, err := c.File(t.Context(), test.repo, test.name)
		wantKind(t, err, test.kind)
	}
}

func TestSnapshot(t *testing.T) {
	hub, c := start(t)
	var bar bytes.Buffer
	c.Progress = &bar
	filter := download.Filter{Allow: []string{"*.[jb]*", "a b/"}, Ignore: []string{"model.???"}}
	folder, err := c.Snapshot(t.Context(), repo, filter)
	if err != nil {
		t.Fatal(err)
	}
	wantContents(t, filepath.Join(folder, "a b/é #1.txt"), "odd")
	if entries, _ := os.ReadDir(folder); len(entries) != 2 || !strings.Contains(bar.String(), "100%") {
		t.Errorf("got %v, with the bar %q", entries, &bar)
	}

	c.Offline = true
	if again, err := c.Snapshot(t.Context(), repo, filter); again != folder {
		t.Errorf("offline: %q, %v", again, err)
	}
	_, err = c.Snapshot(t.Context(), repo, download.Filter{})
	wantKind(t, err, download.NotCached)

	c.Offline = false
	hub.Push(map[string]string{"../outside": "x"})
	_, err = c.Snapshot(t.Context(), repo, download.Filter{})
	wantKind(t, err, download.Invalid)
}

func TestLocalDir(t *testing.T) {
	hub, c := start(t)
	c.LocalDir = t.TempDir()
	for range 2 {
		if folder, err := c.Snapshot(t.Context(), repo, download.Filter{}); folder != c.LocalDir {
			t.Fatal(folder, err)
		}
	}
	path := wantFile(t, c, "model.bin", weights)
	if _, err := os.Stat(c.Cache); len(transfers(hub)) != 1 || err == nil {
		t.Error("the file came twice, or the cache was used")
	}

	if err := errors.Join(os.WriteFile(path, nil, 0o666),
		os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour))); err != nil {
		t.Fatal(err)
	}
	wantFile(t, c, "model.bin", weights)
}

func TestEnvironment(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "token"), []byte("\ufeffhf_saved\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ variables, cache, token string }{
		{"", "~/.cache/huggingface/hub", ""},
		{"XDG_CACHE_HOME=~/x HF_TOKEN=hf_set", "~/x/huggingface/hub", "hf_set"},
		{"HF_HOME=~", "~/hub", "hf_saved"},
		{"HF_HOME=$HOME HF_HUB_CACHE=~/c HF_HUB_DISABLE_IMPLICIT_TOKEN=yes", "~/c", ""},
	} {
		variables := map[string]string{"HOME": home, "USERPROFILE": home}
		for _, entry := range strings.Fields(test.variables) {
			name, value, _ := strings.Cut(entry, "=")
			variables[name] = value
		}
		c := download.FromEnvironment(func(name string) string { return variables[name] }, download.OS)
		if filepath.Clean(c.Cache) != filepath.Join(home, test.cache[1:]) || c.Token != test.token {
			t.Errorf("%q gives %q and %q", test.variables, c.Cache, c.Token)
		}
	}
}
