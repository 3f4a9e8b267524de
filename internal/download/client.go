// Package download fetches files from a Hugging Face hub into the cache that huggingface_hub keeps, so that each
// finds what the other has fetched, also while both run.
package download

import (
	"cmp"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Client says where files come from and where they go. It holds no connection between calls.
type Client struct {
	Endpoint string
	// Home has the token's file, and by default the cache.
	Home  string
	Cache string
	// Token is sent to the endpoint, and to no other host.
	Token string
	// Header is sent where the token is.
	Header http.Header

	// Offline uses only the cache. CacheFirst asks the hub only for what the cache lacks. Force ignores the cache.
	Offline, CacheFirst, Force bool
	// LocalDir, if set, gets plain files in place of the cache.
	LocalDir   string
	NoSymlinks bool

	// AnswerTimeout bounds a question about a file, and StallTimeout the silence in a transfer.
	AnswerTimeout, StallTimeout time.Duration
	// Backoff is the first wait before a retry.
	Backoff time.Duration
	// Workers is how many files of a snapshot are fetched at once.
	Workers int

	// Progress gets a bar, unless it is nil.
	Progress io.Writer
	Files    Files
	// Transport may be nil.
	Transport http.RoundTripper
	// Refusal, if set, is why the network may not be used. The cache still is.
	Refusal error

	// TokenPath is the file that 'hf auth login' writes.
	TokenPath string
}

// FromEnvironment makes a client of huggingface_hub's variables and its defaults.
func FromEnvironment(getenv func(string) string, files Files) *Client {
	path := func(name string) string { return expandPath(getenv(name), getenv) }
	seconds := func(name string) time.Duration {
		count, _ := strconv.ParseInt(getenv(name), 10, 32) // zero if it is no number, and the limit if it is too large
		return time.Duration(cmp.Or(max(count, 0), 10)) * time.Second
	}

	c := &Client{
		Endpoint:      cmp.Or(getenv("HF_ENDPOINT"), "https://huggingface.co"),
		Home:          path("HF_HOME"),
		Offline:       IsTrue(cmp.Or(getenv("HF_HUB_OFFLINE"), getenv("TRANSFORMERS_OFFLINE"))),
		NoSymlinks:    IsTrue(getenv("HF_HUB_DISABLE_SYMLINKS")),
		AnswerTimeout: seconds("HF_HUB_ETAG_TIMEOUT"), StallTimeout: seconds("HF_HUB_DOWNLOAD_TIMEOUT"),
		Backoff: time.Second / 2, Workers: 8, Files: files,
	}
	if caches := cmp.Or(path("XDG_CACHE_HOME"), under(homeFolder(getenv), ".cache")); c.Home == "" {
		c.Home = under(caches, "huggingface")
	}
	c.Cache = cmp.Or(path("HF_HUB_CACHE"), path("HUGGINGFACE_HUB_CACHE"), under(c.Home, "hub"))
	c.TokenPath = cmp.Or(path("HF_TOKEN_PATH"), under(c.Home, "token"))
	if !IsTrue(getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		c.Token = c.StoredToken(getenv)
	}
	return c
}

// StoredToken gives the token of the environment or of the token's file, or "".
func (c *Client) StoredToken(getenv func(string) string) string {
	token := cmp.Or(getenv("HF_TOKEN"), getenv("HUGGING_FACE_HUB_TOKEN"))
	if token == "" {
		saved, _ := c.Files.ReadFile(c.TokenPath) // public files need no token
		token = string(saved)
	}
	return strings.Trim(token, "\ufeff \t\r\n")
}

// IsTrue reads a variable that is a switch.
func IsTrue(setting string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(setting))
}

// under is a path in a folder, or "" if the folder is not known.
func under(folder, name string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}

func homeFolder(getenv func(string) string) string {
	if os.PathSeparator == '\\' {
		return getenv("USERPROFILE")
	}
	return getenv("HOME")
}

// expandPath replaces a leading tilde and the variables that are set.
func expandPath(path string, getenv func(string) string) string {
	if home := homeFolder(getenv); home != "" && strings.HasPrefix(filepath.ToSlash(path)+"/", "~/") {
		path = home + path[1:]
	}
	return os.Expand(path, func(name string) string { return cmp.Or(getenv(name), "$"+name) })
}
