package download

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// remote is what the hub says of a file.
type remote struct {
	name, address string
	// etag names the contents. For a large file it is their SHA-256.
	commit, etag string
	// size is -1 if it is not known.
	size int64
}

func (s *session) describe(ctx context.Context, repo Repo, name string, patient bool) (remote, error) {
	file := remote{name: name, address: s.FileURL(repo, name)}
	err := s.ask(ctx, http.MethodHead, file.address, patient, func(response *http.Response) error {
		for hop := response; hop != nil && file.commit == ""; hop = hop.Request.Response {
			file.commit = hop.Header.Get("X-Repo-Commit")
		}
		etag := cmp.Or(response.Header.Get("X-Linked-Etag"), response.Header.Get("Etag"))
		file.etag, file.size = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`), -1
		if size, err := strconv.ParseInt(response.Header.Get("X-Linked-Size"), 10, 64); err == nil {
			file.size = size
		} else if response.StatusCode == http.StatusOK {
			file.size = response.ContentLength
		}

		if !isPlainName(file.commit) || !isPlainName(file.etag) {
			return failf(BadMetadata, "%s is not served by a hub: it has no valid X-Repo-Commit and ETag", name)
		}
		return nil
	})
	return file, err
}

// fetch downloads a file by way of partial, from wherever an earlier try or process left that. The caller has the lock.
func (s *session) fetch(ctx context.Context, file remote, partial, destination string) error {
	out, err := s.create(partial)
	if err != nil {
		return err
	}
	t := &transfer{session: s, remote: file, out: out}
	if t.held, err = out.Seek(0, io.SeekEnd); err == nil {
		s.progress.begin(file.name, file.size, t.held)
		err = t.run(ctx)
	}

	if err = errors.Join(err, out.Close()); err != nil {
		return err
	} else if err := s.makeParent(destination); err != nil {
		return err
	}
	return s.Files.Rename(partial, destination)
}

// transfer is one file on its way.
type transfer struct {
	*session
	remote
	out  *os.File
	held int64
}

func (t *transfer) run(ctx context.Context) error {
	if t.Force {
		if err := t.restart(); err != nil {
			return err
		}
	}
	furthest := t.held
	return t.retry(ctx, func() (bool, error) {
		err := t.receive(ctx)
		if err == nil {
			err = t.verify()
		}
		progressed := t.held > furthest
		furthest = max(furthest, t.held)
		return progressed, err
	})
}

func (t *transfer) restart() error {
	t.progress.add(-t.held)
	t.held = 0
	return t.out.Truncate(0)
}

func (t *transfer) receive(ctx context.Context) error {
	if t.size >= 0 && t.held >= t.size {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(t.StallTimeout, func() { cancel(fmt.Errorf("nothing came for %v", t.StallTimeout)) })
	defer watchdog.Stop()

	response, err := t.send(ctx, http.MethodGet, t.address, t.held)
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status == http.StatusRequestedRangeNotSatisfiable {
		return t.discard("the part that was kept is too long")
	} else if err != nil {
		return err
	}
	defer response.Body.Close()

	if response.StatusCode != http.StatusPartialContent {
		err = t.restart()
	} else if !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", t.held)) {
		err = t.discard("the server sent the wrong part")
	}

	for buffer := make([]byte, 256<<10); err == nil && (t.size < 0 || t.held <= t.size); {
		n, readErr := response.Body.Read(buffer)
		if _, err = t.out.WriteAt(buffer[:n], t.held); err != nil {
			break
		}
		t.held += int64(n)
		t.progress.add(int64(n))
		watchdog.Reset(t.StallTimeout)

		if errors.Is(readErr, io.EOF) {
			break
		} else if readErr != nil {
			err = &Error{Kind: Interrupted, Cause: readErr, Message: fmt.Sprintf(
				"the download of %s broke off after %d bytes: %v", t.name, t.held, cmp.Or(context.Cause(ctx), readErr))}
		}
	}
	return err
}

// discard throws away what cannot be the file, so that the next try starts afresh.
func (t *transfer) discard(reason string) error {
	return cmp.Or(t.restart(), error(failf(Interrupted, "the download of %s is damaged: %s", t.name, reason)))
}

func (t *transfer) verify() error {
	switch {
	case t.held < t.size:
		return failf(Interrupted, "the download of %s broke off after %d of %d bytes", t.name, t.held, t.size)
	case t.size >= 0 && t.held > t.size:
		return t.discard(fmt.Sprintf("it has more than the %d bytes that it should", t.size))
	case isHash(t.etag, 2*sha256.Size):
		hash := sha256.New()
		if _, err := io.Copy(hash, io.NewSectionReader(t.out, 0, t.held)); err != nil {
			return err
		} else if hex.EncodeToString(hash.Sum(nil)) != t.etag {
			return t.discard("its SHA-256 is wrong")
		}
	}
	return t.out.Sync()
}
