package hub

import (
	"io"
	"net/http"

	"github.com/magneto/magneto/internal/download"
)

// An Option takes the place of a default or of an environment variable.
type Option struct{ apply func(*settings) }

type settings struct {
	client *download.Client
	repo   download.Repo
}

// WithRevision names a branch, a tag or a whole commit hash. The default is main.
// A service should name a commit: its model then never changes, and once cached needs no network.
func WithRevision(revision string) Option {
	return Option{func(s *settings) { s.repo.Revision = revision }}
}

// WithCache sets the cache's folder. The default is HF_HUB_CACHE, or hub in HF_HOME, or ~/.cache/huggingface/hub.
func WithCache(folder string) Option {
	return Option{func(s *settings) { s.client.Cache = folder }}
}

// WithToken sets the access token, and "" sends none. The default is HF_TOKEN, or the one that 'hf auth login'
// stored. It goes to the endpoint only, and never to another host that the endpoint redirects to.
func WithToken(token string) Option {
	return Option{func(s *settings) { s.client.Token = token }}
}

// WithEndpoint sets the hub's URL. The default is HF_ENDPOINT, or the public hub.
func WithEndpoint(url string) Option {
	return Option{func(s *settings) { s.client.Endpoint = url }}
}

// WithOffline uses only the cache, as HF_HUB_OFFLINE=1 does.
func WithOffline() Option {
	return Option{func(s *settings) { s.client.Offline = true }}
}

// WithCacheFirst takes what the cache has without asking the hub whether it is current.
func WithCacheFirst() Option {
	return Option{func(s *settings) { s.client.CacheFirst = true }}
}

// WithProgress draws a progress bar on a terminal, such as os.Stderr, while files are transferred.
func WithProgress(terminal io.Writer) Option {
	return Option{func(s *settings) { s.client.Progress = terminal }}
}

// WithTransport makes the requests through a transport, for a proxy or certificates of its own.
// The default follows HTTPS_PROXY and trusts the system's certificates.
func WithTransport(transport http.RoundTripper) Option {
	return Option{func(s *settings) { s.client.Transport = transport }}
}
