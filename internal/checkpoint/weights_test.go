package checkpoint

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

func folderOf(files map[string][]byte) fs.FS {
	tree := fstest.MapFS{}
	for name, data := range files {
		tree[name] = &fstest.MapFile{Data: data}
	}
	return tree
}

func openBytes(data []byte) (*Weights, error) {
	return OpenWeights(folderOf(map[string][]byte{"file": data}), "file")
}

// contents shows the tensors' names and values.
func contents(w *Weights, tensors []*Tensor) (string, error) {
	views, err := w.Read(context.Background(), tensors, new(dense.Allocator))
	var shown []string
	for i, view := range views {
		if tensors[i] == nil {
			shown = append(shown, "-")
			continue
		}
		var values []float64
		for offset := range view.Offsets() {
			values = append(values, view.Float(offset))
		}
		shown = append(shown, fmt.Sprint(tensors[i].Name, values))
	}
	return strings.Join(shown, " "), err
}

func wantContents(t *testing.T, label string, fsys fs.FS, path, want string) {
	t.Helper()
	w, err := OpenWeights(fsys, path)
	if err != nil {
		t.Fatalf("%s: %v", label, err)
	}
	defer w.Close()
	if got, err := contents(w, w.Tensors); got != want || err != nil {
		t.Errorf("%s: read %s, %v\nwant %s", label, got, err, want)
	}
}

var lightning = dict{
	"epoch", 3,
	"hyper_parameters", instance{global{"argparse", "Namespace"}, dict{"lr", 1}},
	"callbacks", dict{global{"lightning.pytorch.callbacks", "EarlyStopping"}, call{global{"os", "system"}, tuple{"false"}}},
	"state_dict", dict{
		"transposed", strided{0, tuple{2, 2}, tuple{1, 3}},
		"parameter", call{global{"torch._utils", "_rebuild_parameter"}, tuple{vector(10, 2), nil, nil}},
		"expanded", strided{5, tuple{2}, tuple{0}},
		"scalar", strided{7, tuple{}, tuple{}},
	},
	"optimizer_states", tuple{dict{0, dict{"exp_avg", vector(1, 1)}}},
}

func TestSavedWeights(t *testing.T) {
	module := func(parameters, buffers, modules dict) instance {
		return instance{global{"__main__", "Net"}, dict{
			"_parameters", parameters, "_buffers", buffers, "_modules", modules, "cache", vector(0, 1),
			"_non_persistent_buffers_set", call{global{"__builtin__", "set"}, tuple{tuple{"mask"}}},
		}}
	}
	whole := module(dict{"bias", nil}, dict{"mask", vector(0, 1), "mean", vector(1, 1)},
		dict{"fc", module(dict{"weight", vector(2, 1)}, nil, nil)})

	for format := range formats {
		tree := folderOf(map[string][]byte{"a": saved(t, format, lightning), "b": saved(t, format, whole)})
		wantContents(t, format, tree, "a", "state_dict.transposed[0 3 1 4] state_dict.parameter[10 11] "+
			"state_dict.expanded[5 5] state_dict.scalar[7] optimizer_states.0.0.exp_avg[1]")
		wantContents(t, format, tree, "b", "mean[1] fc.weight[2]")

		w, _ := OpenWeights(tree, "a")
		views, err := w.Read(t.Context(), w.Tensors, new(dense.Allocator))
		if err != nil || views[0].Storage != views[1].Storage {
			t.Errorf("%s: tied tensors do not share storage: %v", format, err)
		}

		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := w.Read(cancelled, w.Tensors, new(dense.Allocator)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: a cancelled read gave %v", format, err)
		}
	}
}

func TestEveryCutIsCalledTruncated(t *testing.T) {
	for _, file := range [][]byte{saved(t, "zip", lightning), saved(t, "legacy", lightning), safetensors(t, "a", "b")} {
		for length := 1; length < len(file); length++ {
			_, err := openBytes(file[:length])
			wantError(t, fmt.Sprintf("%.12q cut to %d bytes", file, length), err, "truncated")
		}
	}
}

func TestFilesAreNamed(t *testing.T) {
	doubling := opcodes(func(p *pickle.Writer) {
		write(p, vector(0, 1))
		for level := range 60 {
			p.Put(level)
			p.Get(level)
			p.Op(pickle.Tuple2)
		}
	})
	padded := func(start string) []byte { return []byte(start + strings.Repeat("x", 300)) }

	for want, data := range map[string][]byte{
		"'file': the file is a Git LFS pointer": padded("\ufeffversion https://git-lfs.github.com/spec/v1\r\n"),
		"torch.export.load":                     zipped(t, "model/archive_format", "model/data/weights/weight_0"),
		"torch.jit.load":                        zipped(t, "model/data.pkl", "model/constants.pkl"),
		"numpy.load":                            zipped(t, "x.npy"),
		"zip archive that is not a checkpoint":  zipped(t, "notes.txt"),
		"ONNX":                                  padded("\x08\x08\x12\x07pytorch"),
		"GGUF":                                  padded("GGUF\x03\x00\x00\x00"),
		"tar archive":                           padded(strings.Repeat("\x00", 257) + "ustar"),
		"pickle.load":                           padded("\x80\x04}"),
		"not weights in any known format":       padded("name,value"),
		"it has no weight_map":                  []byte(`{"hidden_size": 384}`),
		"the index is truncated":                []byte(`{"weight_map": {"a": "mod`),
		"outside the index's folder":            []byte(`{"weight_map": {"a": "../file"}}`),
		`shard "absent" is missing`:             []byte(`{"weight_map": {"a": "absent"}}`),
		"reaches outside its storage":           saved(t, "zip", dict{"a", vector(11, 2)}),
		`"b" reaches outside`:                   saved(t, "legacy", dict{"b", strided{0, tuple{17}, tuple{1 << 60}}}),
		"description of a tensor":               saved(t, "zip", vector(-1, 1)),
		"repeated too often":                    saved(t, "zip", doubling),
	} {
		_, err := openBytes(data)
		wantError(t, want, err, want)
	}
}

func TestOnlyWantedTensorsMustBeReadable(t *testing.T) {
	w, err := openBytes(saved(t, "zip", dict{
		"a", vector(3, 1), "b", call{global{"torch._utils", "_rebuild_sparse_tensor"}, nil},
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := contents(w, w.Tensors[:1]); got != "a[3]" {
		t.Errorf("read %s, %v", got, err)
	}
	_, err = contents(w, w.Tensors)
	wantError(t, "a sparse tensor", err, `"b" is sparse`)
}

func TestFolders(t *testing.T) {
	const index = "\ufeff{\r\n\t\"weight_map\": {\"a\": \"1 é.safetensors\", \"bb\": \"2.bin\"}\r\n}\r\n"
	files := map[string][]byte{
		"mes modèles/model.safetensors.index.json": []byte(index),
		"mes modèles/1 é.safetensors":              safetensors(t, "a"),
		"mes modèles/2.bin":                        saved(t, "zip", dict{"bb", vector(2, 1)}),
		"one/best.pth":                             safetensors(t, "abc"),
		"one/._best.pth":                           nil,
		"two/a.pt":                                 nil,
		"two/b.ckpt":                               nil,
		"none/config.json":                         nil,
		"stale/x.index.json":                       []byte(`{"weight_map": {"a": "x", "b": "x"}}`),
		"stale/x":                                  safetensors(t, "a"),
	}
	tree, root := folderOf(files), t.TempDir()
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}

	wantContents(t, "an fs.FS", tree, "mes modèles", "a[1] bb[2]")
	wantContents(t, "an index", tree, "mes modèles/model.safetensors.index.json", "a[1] bb[2]")
	wantContents(t, "the system", OS, filepath.Join(root, "mes modèles"), "a[1] bb[2]")
	wantContents(t, "a misnamed file", os.DirFS(filepath.Join(root, "one")), ".", "abc[3]")
	for folder, want := range map[string]string{
		"two": `"a.pt", "b.ckpt"`, "none": "has no .safetensors", "stale": `lacks the tensor "b"`, "absent": "not exist",
	} {
		_, err := OpenWeights(tree, folder)
		wantError(t, folder, err, want)
	}
}

// hollow is a file of zeros between a head and a tail.
type hollow struct {
	head, tail []byte
	size       int64
}

func (h hollow) ReadAt(data []byte, offset int64) (int, error) {
	clear(data)
	if offset < int64(len(h.head)) {
		copy(data, h.head[offset:])
	} else if inTail := offset - h.size + int64(len(h.tail)); inTail >= 0 {
		copy(data, h.tail[inTail:])
	}
	return len(data), nil
}

func TestOffsetsPastFourGigabytes(t *testing.T) {
	const gap = 5 << 30
	header := fmt.Sprintf(`{"big":{"dtype":"U8","shape":[5,1073741824],"data_offsets":[0,%d]},`+
		`"last":{"dtype":"BF16","shape":[1],"data_offsets":[%[1]d,%d]}}`, int64(gap), int64(gap+2))
	head := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	file := hollow{head, []byte{0xc0, 0x3f}, int64(len(head)) + gap + 2}

	w := &Weights{}
	tensors, err := w.list("file", Source{file, file.size})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := contents(w, tensors[1:]); got != "last[1.5]" {
		t.Errorf("read %s, %v", got, err)
	}
}

func TestMatch(t *testing.T) {
	one := []int{1}
	linear := []Slot{{Name: "fc.weight", Sizes: one}, {Name: "fc.bias", Sizes: one}}
	under := func(prefix string, first int) dict {
		return dict{prefix + "fc.weight", vector(first, 1), prefix + "fc.bias", vector(first+1, 1)}
	}

	for _, test := range []struct {
		file  any
		slots []Slot
		want  string
	}{
		{under("", 0), linear, "fc.weight[0] fc.bias[1]"},
		{under("module._orig_mod.", 0), linear, "module._orig_mod.fc.weight[0] module._orig_mod.fc.bias[1]"},
		{under("", 0), []Slot{{Name: "_orig_mod.module.fc._orig_mod.bias", Sizes: one}}, `unexpected keys: "fc.weight"`},
		{
			dict{"ema", under("", 2), "state_dict", under("model.", 0), "optimizer", dict{"step", vector(0, 1)}},
			linear, "state_dict.model.fc.weight[0] state_dict.model.fc.bias[1]",
		},
		{dict{"student", under("", 0), "teacher", under("", 2)}, linear, `torch.load: "student.", "teacher."`},
		{
			dict{"fc", dict{"weight", vector(0, 1), "bias", vector(1, 1)}},
			append([]Slot{{Name: "bn.num_batches_tracked"}}, linear...), "- fc.weight[0] fc.bias[1]",
		},
		{
			dict{"embed", vector(0, 2)},
			[]Slot{{Name: "head", Lazy: true, Tie: 1}, {Name: "embed", Lazy: true, Tie: 1}}, "- embed[0 1]",
		},
		{
			dict{"model", dict{"fc.weight", vector(0, 2), "extra", vector(0, 1)}}, linear,
			"missing keys: \"fc.bias\"\n  unexpected keys: \"extra\"\n" +
				"  misshapen keys: \"fc.weight\" is [2] in the file and [1] in the module",
		},
		{dict{"other", vector(0, 1)}, linear, "\"fc.weight\", \"fc.bias\"\n  unexpected keys: \"other\""},
	} {
		w, err := openBytes(saved(t, "zip", test.file))
		if err != nil {
			t.Fatal(err)
		}
		found, mismatch := w.Match(test.slots)
		got, _ := contents(w, found)
		if mismatch != nil {
			got = mismatch.Error()
		}
		if !strings.HasSuffix(got, test.want) {
			t.Errorf("got %s\nwant %s", got, test.want)
		}
	}
}
