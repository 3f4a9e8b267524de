package download

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// store is where the files of a repository are kept.
type store interface {
	// folder has the files of a commit.
	folder(commit string) string
	// find gives the path of a file that is kept for a revision, or "".
	find(revision, name string) string
	// keep downloads a file, unless it is there already.
	keep(ctx context.Context, file remote) (path string, err error)
	// listing is the path of the list of a commit's files.
	listing(commit string) string
}

func (s *session) store() store {
	if s.LocalDir != "" {
		return localDir{s}
	}
	return cache{s}
}

// cache is the store that all programs share. A repository's folder has:
//
//	blobs/ETAG             the contents of files
//	snapshots/COMMIT/NAME  links to blobs
//	refs/BRANCH            a commit
//	trees/COMMIT.json      the list of its files
//	.no_exist/COMMIT/NAME  an empty file, for a name that the commit is known to lack
type cache struct{ *session }

func (c cache) path(parts ...string) string {
	return filepath.Join(append([]string{c.Cache, c.repo.Folder()}, parts...)...)
}

func (c cache) folder(commit string) string  { return c.path("snapshots", commit) }
func (c cache) listing(commit string) string { return c.path("trees", commit+".json") }

// commit gives what a revision last stood for, or "".
func (c cache) commit(revision string) string {
	if isCommit(revision) {
		return revision
	}
	saved, _ := c.Files.ReadFile(c.path("refs", revision)) // what cannot be read is not cached
	if commit := strings.TrimSpace(string(saved)); c.Cache != "" && isPlainName(commit) {
		return commit
	}
	return ""
}

func (c cache) find(revision, name string) string {
	if commit := c.commit(revision); commit != "" && c.Cache != "" {
		if info, err := c.Files.Stat(filepath.Join(c.folder(commit), name)); err == nil && !info.IsDir() {
			return filepath.Join(c.folder(commit), name)
		}
	}
	return ""
}

// remember notes what a branch stands for. A cache that cannot be written still serves what it has.
func (c cache) remember(commit string) {
	if revision := c.repo.revision(); revision != commit && c.LocalDir == "" {
		_ = c.write(c.path("refs", revision), commit)
	}
}

func (c cache) rememberAbsent(commit, name string) {
	if isPlainName(commit) && c.LocalDir == "" {
		_ = c.write(c.path(".no_exist", commit, name), "") // only saves a question
		c.remember(commit)
	}
}

func (c cache) keep(ctx context.Context, file remote) (string, error) {
	link, blob := filepath.Join(c.folder(file.commit), file.name), c.path("blobs", file.etag)
	if c.exists(link) && !c.Force {
		return link, nil
	}
	release, err := c.lock(ctx, filepath.Join(c.Cache, ".locks", c.repo.Folder(), file.etag+".lock"))
	if err != nil {
		return "", err
	}
	defer release()
	if c.exists(link) && !c.Force {
		return link, nil // whoever had the lock has fetched it
	}

	c.tag(c.Cache)
	isNew := c.Force || !c.exists(blob)
	if isNew {
		if err := c.fetch(ctx, file, blob+".incomplete", blob); err != nil {
			return "", err
		}
	}
	return link, c.link(blob, link, isNew)
}

// link puts a blob into a snapshot. Where there are no links, as on Windows by default, the snapshot gets the file.
func (c cache) link(blob, link string, isNew bool) error {
	if err := c.makeParent(link); err != nil {
		return err
	} else if err := c.Files.Remove(link); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	switch target, err := filepath.Rel(filepath.Dir(link), blob); {
	case err == nil && !c.NoSymlinks && c.Files.Symlink(target, link) == nil:
		return nil
	case isNew:
		return c.Files.Rename(blob, link)
	}
	return c.copyFile(blob, link)
}

// tag tells backup programs to pass over a folder.
func (c *Client) tag(folder string) {
	if path := filepath.Join(folder, "CACHEDIR.TAG"); !c.exists(path) {
		_ = c.write(path, "Signature: 8a477f597d28d172789f06886806bc55\n") // a courtesy
	}
}

// Cached looks for a file without the network. It gives its path, or whether the revision is known to lack it.
func (c *Client) Cached(repo Repo, name string) (path string, absent bool, err error) {
	if err := errors.Join(repo.Check(), checkFile(name)); err != nil {
		return "", false, err
	}
	shared := cache{&session{Client: c, repo: repo}}
	commit := shared.commit(repo.revision())
	return shared.find(repo.revision(), name), commit != "" && c.exists(shared.path(".no_exist", commit, name)), nil
}
