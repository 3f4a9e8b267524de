package download

import (
	"context"
	"errors"
	"fmt"
)

// File gives the local path of a repository's file. If the hub cannot be reached, the cache's last version will do.
func (c *Client) File(ctx context.Context, repo Repo, name string) (string, error) {
	s, err := c.begin(repo)
	if err != nil {
		return "", err
	}
	defer s.end()
	return s.file(ctx, repo, name)
}

// file takes the repository again, since a snapshot asks for its files by commit.
func (s *session) file(ctx context.Context, repo Repo, name string) (string, error) {
	if err := checkFile(name); err != nil {
		return "", err
	}
	var kept string
	if !s.Force {
		kept = s.store().find(repo.revision(), name)
	}
	if kept != "" && (s.CacheFirst || isCommit(repo.Revision)) {
		return kept, nil
	}

	file, err := s.describe(ctx, repo, name, kept == "")
	if failure, ok := errors.AsType[*Error](err); ok && failure.Kind == NoFile {
		cache{s}.rememberAbsent(failure.commit, name)
	}
	switch {
	case err == nil:
	case !mayUseCache(ctx, err) || s.Force:
		return "", err
	case kept == "":
		return "", notCached(fmt.Sprintf("%s of %s", name, repo.ID), err)
	default:
		return kept, nil
	}

	path, err := s.store().keep(ctx, file)
	if err != nil {
		return "", err
	}
	if repo == s.repo {
		cache{s}.remember(file.commit) // only now, so that a failure leaves the last version in use
	}
	return path, nil
}
