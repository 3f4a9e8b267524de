// Package hub downloads models from the Hugging Face Hub, or from a mirror of it.
//
// It shares its cache and its settings with Python's huggingface_hub: HF_HOME, HF_HUB_CACHE, HF_TOKEN, HF_ENDPOINT,
// HF_HUB_OFFLINE and their kin. A download resumes where it broke off, also in another process, and is tried again
// after a passing failure. Goroutines and processes that want the same file fetch it once.
package hub

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"

	"github.com/magneto/magneto/internal/download"
)

// The causes that a caller may want to tell apart, with [errors.Is].
var (
	// ErrNotFound is a repository, a revision or a file that the hub does not have.
	ErrNotFound = errors.New("not found on the hub")
	// ErrDenied is a repository that needs a token, or another one. The hub says the same to a caller without a
	// token when the repository does not exist.
	ErrDenied = errors.New("denied by the hub")
	// ErrUnavailable is a file that is not in the cache, while the hub is failing, out of reach or switched off.
	ErrUnavailable = errors.New("the hub is unavailable")
)

var errNilContext = errors.New("hub: the context is nil")

// Download gives the absolute path of one file of a model, such as "config.json" of "openai-community/gpt2".
//
// It asks the hub whether the cached file is current, unless the revision is a commit or [WithCacheFirst] is given.
// If the hub cannot be reached, the cached file will do. Do not write to the file: other programs share it.
func Download(ctx context.Context, model, file string, options ...Option) (string, error) {
	if ctx == nil {
		return "", errNilContext
	}
	s := newSettings(model, options)
	return finish(s.client.File(ctx, s.repo, file))
}

// Snapshot gives the absolute path of a folder with a model's files, all from one commit. It uses the cache as
// [Download] does, and the folder may have other files that were fetched before.
//
// It takes the files that match any of the patterns, or all files if there are none. In a pattern, * matches any
// characters, slashes too, ? matches one, and [a-z] one of a class.
func Snapshot(ctx context.Context, model string, patterns []string, options ...Option) (string, error) {
	if ctx == nil {
		return "", errNilContext
	}
	s := newSettings(model, options)
	return finish(s.client.Snapshot(ctx, s.repo, download.Filter{Allow: append([]string(nil), patterns...)}))
}

func newSettings(model string, options []Option) *settings {
	s := &settings{download.FromEnvironment(os.Getenv, download.OS), download.Repo{ID: model}}
	for _, option := range options {
		if option.apply != nil {
			option.apply(s)
		}
	}
	return s
}

func finish(path string, err error) (string, error) {
	if failure, ok := errors.AsType[*download.Error](err); ok {
		return "", sorted{err, causeOf(failure)}
	} else if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func causeOf(failure *download.Error) error {
	switch {
	case failure.Kind == download.Invalid:
		return nil
	case failure.Status == http.StatusUnauthorized || failure.Status == http.StatusForbidden:
		return ErrDenied
	case failure.Status == http.StatusNotFound:
		return ErrNotFound
	}
	return ErrUnavailable
}

// sorted is an error that also matches one of the package's causes.
type sorted struct {
	error
	cause error
}

func (s sorted) Is(target error) bool { return target == s.cause } //nolint:errorlint // this is the comparison
func (s sorted) Unwrap() error        { return s.error }
