package download

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// localDir keeps plain files in a folder of the user's. A note on each says which commit it is from, and when.
type localDir struct{ *session }

func (d localDir) folder(string) string { return d.LocalDir }

func (d localDir) notes(parts ...string) string {
	return filepath.Join(append([]string{d.LocalDir, ".cache", "huggingface"}, parts...)...)
}

func (d localDir) listing(commit string) string { return d.notes("trees", commit+".json") }

// noted gives the commit and the etag of a file, unless it has been changed since it came.
func (d localDir) noted(name string) (commit, etag string) {
	note, _ := d.Files.ReadFile(d.notes("download", name+".metadata")) // without one, the file is fetched again
	info, err := d.Files.Stat(filepath.Join(d.LocalDir, name))
	if fields := strings.Fields(string(note)); err == nil && len(fields) == 3 {
		if written, err := strconv.ParseFloat(fields[2], 64); err == nil && seconds(info.ModTime())-1 <= written {
			return fields[0], fields[1]
		}
	}
	return "", ""
}

func seconds(t time.Time) float64 { return float64(t.UnixMicro()) / 1e6 }

func (d localDir) find(revision, name string) string {
	path := filepath.Join(d.LocalDir, name)
	if commit, _ := d.noted(name); d.exists(path) && (!isCommit(revision) || commit == revision || d.offline() != nil) {
		return path
	}
	return ""
}

func (d localDir) keep(ctx context.Context, file remote) (string, error) {
	path, base := filepath.Join(d.LocalDir, file.name), d.notes("download", file.name)
	release, err := d.lock(ctx, base+".lock")
	if err != nil {
		return "", err
	}
	defer release()
	d.tag(d.notes())
	_ = d.write(d.notes(".gitignore"), "*") // a courtesy

	_, etag := d.noted(file.name)
	switch cached := cache(d).find(file.commit, file.name); {
	case etag == file.etag && !d.Force:
	case cached != "" && !d.Force:
		err = d.copyFile(cached, path)
	default:
		err = d.fetch(ctx, file, base+"."+file.etag+".incomplete", path)
	}
	if err != nil {
		return "", err
	}
	return path, d.write(base+".metadata", fmt.Sprintf("%s\n%s\n%f\n", file.commit, file.etag, seconds(time.Now())))
}
