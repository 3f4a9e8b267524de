package download

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// Repo is a repository at a revision.
type Repo struct {
	// ID is "owner/name", or a bare name.
	ID string
	// Type is model, the default, dataset or space.
	Type string
	// Revision is a branch, a tag or a commit. The default is main.
	Revision string
}

func (r Repo) kind() string     { return cmp.Or(r.Type, "model") + "s" }
func (r Repo) revision() string { return cmp.Or(r.Revision, "main") }

// Folder is the repository's name in the cache.
func (r Repo) Folder() string { return r.kind() + "--" + strings.ReplaceAll(r.ID, "/", "--") }

// Check refuses names that the hub does not allow, among them all that could lead out of the cache.
func (r Repo) Check() error {
	const longest = 96
	parts := strings.Split(r.ID, "/")
	isBad := func(part string) bool {
		return !isPlainName(part) || len(part) > longest || strings.Trim(part, "-.") != part
	}
	switch {
	case len(parts) > 2:
		return failf(Invalid, "Repo id must be in the form 'repo_name' or 'namespace/repo_name': '%s'", r.ID)
	case slices.ContainsFunc(parts, isBad) || strings.Contains(r.ID, "--") || strings.Contains(r.ID, "..") ||
		strings.HasSuffix(r.ID, ".git"):
		return failf(Invalid, "Repo id must use letters, digits, and single '-', '_' or '.' between them: '%s'", r.ID)
	case !slices.Contains([]string{"models", "datasets", "spaces"}, r.kind()):
		return failf(Invalid, "Invalid repo type '%s': use model, dataset or space", r.Type)
	case !isInside(r.revision()):
		return failf(Invalid, "Invalid revision '%s'", r.Revision)
	}
	return nil
}

func checkFile(name string) error {
	if !isInside(name) {
		return failf(Invalid, "Invalid filename '%s': it must be a relative path inside the repository", name)
	}
	return nil
}

// isInside reports whether a path with slashes stays in its folder on every system.
func isInside(path string) bool {
	isOdd := func(part string) bool { return part == "" || part == "." || part == ".." }
	return filepath.IsLocal(path) && !strings.ContainsAny(path, "\\\x00") &&
		!slices.ContainsFunc(strings.Split(path, "/"), isOdd)
}

// isPlainName reports whether a name from the hub can be that of a file.
func isPlainName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	return isInside(name) && strings.Trim(name, allowed) == ""
}

func isHash(text string, digits int) bool {
	return len(text) == digits && strings.Trim(text, "0123456789abcdef") == ""
}

func isCommit(revision string) bool { return isHash(revision, 40) }

// FileURL is where the hub serves a file.
func (c *Client) FileURL(r Repo, name string) string {
	path := r.ID
	if r.kind() != "models" {
		path = r.kind() + "/" + path
	}
	escaped := strings.ReplaceAll(url.PathEscape(name), "%2F", "/")
	return strings.TrimRight(c.Endpoint, "/") + "/" + path + "/resolve/" + url.PathEscape(r.revision()) + "/" + escaped
}

func (c *Client) apiURL(r Repo, subject string) string {
	parts := []string{strings.TrimRight(c.Endpoint, "/"), "api", r.kind(), r.ID, subject, url.PathEscape(r.revision())}
	return strings.Join(parts, "/")
}
