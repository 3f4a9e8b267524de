package download

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// session is one call of a client, about one repository.
type session struct {
	*Client
	repo     Repo
	http     *http.Client
	progress progress
}

func (c *Client) begin(repo Repo) (*session, error) {
	switch err := repo.Check(); {
	case err != nil:
		return nil, err
	case c.Cache == "" && c.LocalDir == "":
		return nil, failf(Invalid, "there is no folder for the cache: set HF_HOME or HF_HUB_CACHE")
	case c.Force && c.Offline:
		return nil, failf(Invalid, "a download cannot be forced in offline mode")
	case strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, failf(Invalid, "the token has spaces or characters that a token cannot have")
	}

	s := &session{Client: c, repo: repo, progress: progress{out: c.Progress}}
	s.http = &http.Client{Transport: c.Transport, CheckRedirect: s.redirect}
	if c.Transport == nil {
		s.http.Transport = &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: c.Workers}
	}
	return s, nil
}

// end leaves no connection open, and so no goroutine running.
func (s *session) end() {
	s.progress.end()
	if s.Transport == nil {
		s.http.CloseIdleConnections()
	}
}

// offline gives the reason not to use the network, or nil.
func (s *session) offline() error {
	if s.Offline {
		return errors.New("offline mode is on")
	}
	return s.Refusal
}

// authorize gives the token to the endpoint's own scheme, host and port. Package http would also give it to subdomains.
func (s *session) authorize(request *http.Request) {
	secrets := http.Header{}
	if s.Token != "" {
		secrets.Set("Authorization", "Bearer "+s.Token)
	}
	maps.Copy(secrets, s.Header)

	endpoint, err := url.Parse(s.Endpoint)
	isEndpoint := err == nil && endpoint.Scheme == request.URL.Scheme &&
		strings.EqualFold(endpoint.Host, request.URL.Host)
	for name, values := range secrets {
		if delete(request.Header, name); isEndpoint {
			request.Header[name] = values
		}
	}
}

func (s *session) redirect(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Etag") != "" {
		return http.ErrUseLastResponse // the hub has said all, and points to where the bytes are
	} else if len(earlier) >= maxRedirects {
		return failf(BadMetadata, "%s is redirected more than %d times", earlier[0].URL.Redacted(), maxRedirects)
	}
	s.authorize(next)
	return nil
}

// send makes one request, for the bytes from an offset on. A status of 400 or more is an error.
func (s *session) send(ctx context.Context, method, address string, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil || request.URL.Host == "" {
		return nil, failf(Invalid, "the endpoint '%s' is not a URL such as https://host", s.Endpoint)
	}
	request.Header.Set("User-Agent", "magneto")
	request.Header.Set("Accept-Encoding", "identity") // so that lengths and ranges are the file's
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	s.authorize(request)

	response, err := s.http.Do(request)
	if err != nil {
		return nil, interrupted(ctx, request.URL, err)
	} else if response.StatusCode >= http.StatusBadRequest {
		_ = response.Body.Close() // the headers say all
		return nil, s.refused(request.URL, response)
	}
	return response, nil
}

// interrupted explains a failed connection. It names the address that was asked for, since a redirect's is a secret.
func interrupted(ctx context.Context, address *url.URL, err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	} else if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	err = cmp.Or(context.Cause(ctx), err)
	return &Error{Kind: Interrupted, Message: fmt.Sprintf("cannot fetch %s: %v", address.Redacted(), err), Cause: err}
}

func (s *session) refused(address *url.URL, response *http.Response) *Error {
	kind := BadStatus
	advice := strconv.Quote(cmp.Or(response.Header.Get("X-Error-Message"), http.StatusText(response.StatusCode)))
	switch code, status := response.Header.Get("X-Error-Code"), response.StatusCode; {
	case code == "GatedRepo":
		kind, advice = Gated, "the repository is gated: ask for access on its page, and set HF_TOKEN"
	case code == "RevisionNotFound":
		kind, advice = NoRevision, fmt.Sprintf("the repository has no revision '%s'", s.repo.revision())
	case code == "RepoNotFound" || status == http.StatusUnauthorized ||
		status == http.StatusNotFound && !strings.Contains(address.Path, "/resolve/"):
		kind, advice = NoRepo, "the repository does not exist, or is private and needs a valid HF_TOKEN"
	case status == http.StatusNotFound:
		kind, advice = NoFile, "the repository has no such file"
	}

	failure := failf(kind, "HTTP %d for %s: %s", response.StatusCode, address.Redacted(), advice)
	failure.Status, failure.commit = response.StatusCode, response.Header.Get("X-Repo-Commit")
	failure.retryAfter, _ = strconv.Atoi(response.Header.Get("Retry-After")) // a date is left to the usual backoff
	return failure
}

// isTransient reports whether another try may go better.
func isTransient(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return ok && !isUntrusted && (failure.Kind == Interrupted || failure.Status >= http.StatusInternalServerError ||
		failure.Status == http.StatusTooManyRequests || failure.Status == http.StatusRequestTimeout)
}

// retry gives up after some failures in a row that made no progress.
func (s *session) retry(ctx context.Context, attempt func() (progressed bool, err error)) error {
	const maxRetries, maxWaitSeconds = 4, 300
	for failures := 0; ; failures++ {
		progressed, err := attempt()
		if progressed {
			failures = 0
		}
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		} else if !isTransient(err) || failures == maxRetries {
			return err
		}

		failure, _ := errors.AsType[*Error](err)
		asked := time.Duration(min(failure.retryAfter, maxWaitSeconds)) * time.Second
		if err := sleep(ctx, max(s.Backoff<<failures, asked)); err != nil {
			return err
		}
	}
}

// ask puts a small question to the hub. Whoever has an answer in the cache is not patient, and tries only once.
func (s *session) ask(ctx context.Context, method, address string, patient bool, read func(*http.Response) error) error {
	if err := s.offline(); err != nil {
		return err
	}
	attempt := func() (bool, error) {
		ctx, cancel := context.WithTimeoutCause(ctx, s.AnswerTimeout, fmt.Errorf("no answer in %v", s.AnswerTimeout))
		defer cancel()
		response, err := s.send(ctx, method, address, 0)
		if err != nil {
			return false, err
		}
		defer response.Body.Close()
		return false, read(response)
	}

	if patient {
		return s.retry(ctx, attempt)
	}
	_, err := attempt()
	return cmp.Or(ctx.Err(), err)
}

// mayUseCache reports whether the cache can stand in for a hub that gave this error.
func mayUseCache(ctx context.Context, err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ctx.Err() == nil && (!ok || failure.Kind != NoFile && failure.Kind != NoRevision && failure.Kind != Invalid)
}

// notCached explains that neither the hub nor the cache has something. The hub's refusal says enough by itself.
func notCached(what string, err error) error {
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status != 0 && !isTransient(err) {
		return err
	}
	message := fmt.Sprintf("%s is not in the cache and cannot be downloaded: %v", what, err)
	return &Error{Kind: NotCached, Message: message, Cause: err}
}
