package download

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
)

// Snapshot gives a folder with the files that a filter picks, all from one commit.
func (c *Client) Snapshot(ctx context.Context, repo Repo, filter Filter) (string, error) {
	s, err := c.begin(repo)
	if err != nil {
		return "", err
	}
	defer s.end()

	kept, isSure := s.keptSnapshot(filter)
	if isSure && (s.CacheFirst || isCommit(repo.Revision)) {
		return kept, nil
	}
	info, err := s.info(ctx, kept == "")
	switch {
	case err == nil:
	case !mayUseCache(ctx, err) || s.Force:
		return "", err
	case kept == "":
		return "", notCached(fmt.Sprintf("a whole snapshot of %s at '%s'", repo.ID, repo.revision()), err)
	default:
		return kept, nil
	}

	names, err := s.list(ctx, info)
	if err == nil {
		err = s.fetchAll(ctx, Repo{repo.ID, repo.Type, info.Commit}, filter.pick(names))
	}
	folder := s.store().folder(info.Commit)
	if err == nil {
		err = s.makeParent(filepath.Join(folder, "any")) // also if the filter picked nothing
	}
	if err != nil {
		return "", err
	}
	cache{s}.remember(info.Commit)
	return folder, nil
}

// keptSnapshot gives the folder that the store has for the revision, unless that is known to lack a file.
// It is sure if it knows which files the filter picks.
func (s *session) keptSnapshot(filter Filter) (folder string, isSure bool) {
	revision := s.repo.revision()
	commit := cache{s}.commit(revision)
	if folder = s.store().folder(commit); s.Force || commit == "" && s.LocalDir == "" || !s.exists(folder) {
		return "", false
	}
	isLacking := func(name string) bool { return !isInside(name) || s.store().find(revision, name) == "" }

	wanted := filter.literal()
	if kept := s.keptListing(commit); kept != nil {
		wanted, isSure = filter.pick(kept.names()), true
	}
	if slices.ContainsFunc(wanted, isLacking) {
		return "", false
	}
	return folder, isSure || len(wanted) > 0
}

func (s *session) fetchAll(ctx context.Context, repo Repo, names []string) error {
	work, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	slots := make(chan struct{}, max(s.Workers, 1))
	var workers sync.WaitGroup
	for i := 0; i < len(names) && work.Err() == nil; i++ {
		slots <- struct{}{}
		workers.Go(func() {
			if _, err := s.file(work, repo, names[i]); err != nil {
				stop(err)
			}
			<-slots
		})
	}
	workers.Wait()
	return context.Cause(work)
}
