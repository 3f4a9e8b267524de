package checkpoint

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// folderPatterns are the names of weights in a model's folder. The first that matches any file decides.
var folderPatterns = [][]string{
	{"model.safetensors"}, {"model.safetensors.index.json"}, {"pytorch_model.bin"}, {"pytorch_model.bin.index.json"},
	{"*.safetensors.index.json"}, {"*.index.json"}, {"*.safetensors"}, {"*.pt", "*.pth", "*.bin", "*.ckpt"},
}

// weightsIn gives the path of a folder's weights.
func weightsIn(fsys fs.FS, folder string) (string, error) {
	entries, err := fs.ReadDir(fsys, folder)
	if err != nil {
		return "", err
	}

	for _, patterns := range folderPatterns {
		var names []string
		for _, entry := range entries {
			matches := func(pattern string) bool {
				matched, _ := filepath.Match(pattern, entry.Name()) // the patterns are well formed
				return matched
			}
			// macOS leaves a file "._NAME" beside each one that it copies to a foreign disk.
			if slices.ContainsFunc(patterns, matches) && !strings.HasPrefix(entry.Name(), ".") {
				names = append(names, entry.Name())
			}
		}
		if len(names) == 1 {
			return filepath.ToSlash(filepath.Join(folder, names[0])), nil
		} else if len(names) > 1 {
			return "", loading(folder, damaged("the folder has several files of weights and no index: name one of %s",
				enumerate(quoted(names), ", ")))
		}
	}
	return "", loading(folder, damaged("the folder has no .safetensors, .pt, .pth, .bin or .ckpt file"))
}

// readIndex gives the name of each tensor's shard.
func readIndex(source Source) (map[string]string, error) {
	if source.Size > maxHeaderBytes {
		return nil, damaged("the index has %d bytes, over the limit of %d", source.Size, maxHeaderBytes)
	}
	var index struct {
		WeightMap map[string]string `json:"weight_map"`
	}
	text := transform.NewReader(io.NewSectionReader(source, 0, source.Size), unicode.BOMOverride(transform.Nop))
	switch err := json.NewDecoder(text).Decode(&index); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, damaged("the index is truncated")
	case err != nil:
		return nil, damaged("the index is not valid: %v", err)
	case len(index.WeightMap) == 0:
		return nil, damaged("the file is JSON, but not an index of shards: it has no weight_map")
	}
	return index.WeightMap, nil
}

func (w *Weights) addShards(path string, index Source) error {
	shardOf, err := readIndex(index)
	if err != nil {
		return loading(path, err)
	}

	folder, _ := filepath.Split(path)
	for _, shard := range slices.Compact(slices.Sorted(maps.Values(shardOf))) {
		if !filepath.IsLocal(shard) {
			return loading(path, damaged("the shard %q is outside the index's folder", shard))
		}
		shardPath := folder + filepath.ToSlash(filepath.Clean(shard))
		source, err := w.source(shardPath)
		if errors.Is(err, fs.ErrNotExist) {
			return loading(path, damaged("its shard %q is missing", shard))
		} else if err != nil {
			return err
		}

		tensors, err := w.list(shardPath, source)
		if err != nil {
			return err
		}
		for _, tensor := range tensors {
			if shardOf[tensor.Name] == shard {
				w.Tensors = append(w.Tensors, tensor)
				delete(shardOf, tensor.Name)
			}
		}
	}
	if len(shardOf) > 0 {
		name := slices.Min(slices.Collect(maps.Keys(shardOf)))
		return loading(path, damaged("its shard %q lacks the tensor %q", shardOf[name], name))
	}
	return nil
}
