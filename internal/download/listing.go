package download

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// listing is the files of a commit, as the cache stores them.
type listing struct {
	Version int                   `json:"format_version"`
	Files   map[string]listedFile `json:"files"`
}

type listedFile struct {
	Size    int64  `json:"size"`
	Blob    string `json:"blob_id"`
	SHA256  string `json:"lfs_sha256,omitempty"`
	LFSSize int64  `json:"lfs_size,omitempty"`
	XetHash string `json:"xet_hash,omitempty"`
}

const listingVersion = 1

func (l *listing) names() []string { return slices.Sorted(maps.Keys(l.Files)) }

// keptListing gives nil if there is none that can be read.
func (s *session) keptListing(commit string) *listing {
	var kept listing
	data, err := s.Files.ReadFile(s.store().listing(commit))
	if err != nil || json.Unmarshal(data, &kept) != nil || kept.Version != listingVersion {
		return nil
	}
	return &kept
}

func (s *session) keepListing(commit string, l *listing) {
	data, _ := json.Marshal(l)                           // has only strings and numbers
	_ = s.write(s.store().listing(commit), string(data)) // only saves a question
}

func readJSON(response *http.Response, target any) error {
	const maxBytes = 256 << 20
	data, err := io.ReadAll(io.LimitReader(response.Body, maxBytes))
	if err != nil {
		return interrupted(response.Request.Context(), response.Request.URL, err)
	} else if err := json.Unmarshal(data, target); err != nil {
		return failf(BadMetadata, "%s is not a hub's answer: %v", response.Request.URL.Redacted(), err)
	}
	return nil
}

// Info is what the hub says of a revision.
type Info struct {
	Commit string `json:"sha"`
	Files  []struct {
		Name string `json:"rfilename"`
	} `json:"siblings"`
	// JSON is the whole answer.
	JSON json.RawMessage `json:"-"`
}

// Info asks the hub about a revision.
func (c *Client) Info(ctx context.Context, repo Repo) (*Info, error) {
	s, err := c.begin(repo)
	if err != nil {
		return nil, err
	}
	defer s.end()
	if err := s.offline(); err != nil {
		return nil, notCached("the description of "+repo.ID, err)
	}
	return s.info(ctx, true)
}

func (s *session) info(ctx context.Context, patient bool) (*Info, error) {
	var info Info
	return &info, s.ask(ctx, http.MethodGet, s.apiURL(s.repo, "revision"), patient, func(response *http.Response) error {
		if err := readJSON(response, &info.JSON); err != nil {
			return err
		} else if json.Unmarshal(info.JSON, &info) != nil || !isPlainName(info.Commit) {
			return failf(BadMetadata, "the hub names no valid commit for %s", s.repo.ID)
		}
		return nil
	})
}

// list gives the files of a commit. The list in its Info may be cut short, and serves only a hub that has no other.
func (s *session) list(ctx context.Context, info *Info) ([]string, error) {
	if kept := s.keptListing(info.Commit); kept != nil && !s.Force {
		return kept.names(), nil
	}

	found, err := s.tree(ctx, Repo{s.repo.ID, s.repo.Type, info.Commit})
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status == http.StatusNotFound && info.Files != nil {
		var names []string
		for _, file := range info.Files {
			names = append(names, file.Name)
		}
		return names, nil
	} else if err != nil {
		return nil, err
	}
	s.keepListing(info.Commit, found)
	return found.names(), nil
}

func (s *session) tree(ctx context.Context, repo Repo) (*listing, error) {
	found, seen := &listing{listingVersion, map[string]listedFile{}}, map[string]bool{"": true}
	for page := s.apiURL(repo, "tree") + "?recursive=true"; !seen[page]; {
		var entries []struct {
			Type, Path, OID, XetHash string
			Size                     int64
			LFS                      struct {
				OID  string
				Size int64
			}
		}
		seen[page] = true
		address := page
		err := s.ask(ctx, http.MethodGet, address, true, func(response *http.Response) error {
			page = nextPage(response)
			return readJSON(response, &entries)
		})
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Type == "file" {
				found.Files[entry.Path] = listedFile{entry.Size, entry.OID, entry.LFS.OID, entry.LFS.Size, entry.XetHash}
			}
		}
	}
	return found, nil
}

func nextPage(response *http.Response) string {
	for link := range strings.SplitSeq(response.Header.Get("Link"), ",") {
		if target, relation, _ := strings.Cut(link, ";"); strings.Contains(relation, `rel="next"`) {
			if next, err := response.Request.URL.Parse(strings.Trim(target, "<> ")); err == nil {
				return next.String()
			}
		}
	}
	return ""
}
