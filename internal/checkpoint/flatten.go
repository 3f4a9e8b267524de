package checkpoint

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/pickle"
)

// savedTensors lists every tensor in a file of torch.save, however deep in dicts, lists and modules it lies.
func savedTensors(source Source) ([]*Tensor, error) {
	saved, err := OpenSaved(source, new(dense.Allocator))
	if err != nil {
		return nil, err
	}

	contents := &outline{storages: map[string]*storageRef{}}
	root, err := pickle.Load[any](bytes.NewReader(saved.Pickle()), contents, nil)
	if _, invalid := errors.AsType[*pickle.Error](err); invalid || len(saved.Pickle()) == 0 {
		return nil, damaged("the file's pickle is damaged: %v", err)
	} else if err != nil {
		return nil, err
	}
	if err := saved.locate(contents.storages); err != nil {
		return nil, err
	}

	walk := flattener{budget: 1<<20 + 64*len(saved.Pickle())}
	walk.visit(root, "", "")
	return walk.tensors, walk.err
}

// flattener names each tensor by the keys that lead to it, joined with dots.
type flattener struct {
	tensors []*Tensor
	path    []*composite
	// budget bounds the bytes of all names: a small pickle can refer to one list twice at each of many levels.
	budget int
	err    error
}

func (f *flattener) visit(value any, name, group string) {
	const maxDepth = 200
	if f.budget -= len(name) + 1; f.err == nil && (f.budget < 0 || len(f.path) > maxDepth) {
		f.err = damaged("the file's containers are nested too deeply, or repeated too often")
	}
	if f.err != nil {
		return
	}

	switch value := value.(type) {
	case *Tensor:
		f.add(*value, name, group)
	case *composite:
		if !slices.Contains(f.path, value) {
			f.path = append(f.path, value)
			f.visitParts(value, name, group)
			f.path = f.path[:len(f.path)-1]
		}
	}
}

func (f *flattener) add(tensor Tensor, name, group string) {
	tensor.Name, tensor.group = name, group
	if tensor.storage != nil {
		tensor.block = tensor.storage.block
	}
	if tensor.Unreadable == "" && !tensor.fits() {
		f.err = damaged("the file is damaged: tensor %q reaches outside its storage", name)
	}
	f.tensors = append(f.tensors, &tensor)
}

func (f *flattener) visitParts(container *composite, name, group string) {
	if f.field(container.state, "_modules") != nil {
		if len(f.path) < 2 || f.field(f.path[len(f.path)-2].state, "_modules") == nil {
			group = name
		}
		f.visitModule(container.state, name, group)
		return
	}
	for i, item := range container.items {
		f.visit(item, join(name, strconv.Itoa(i)), name)
	}
	for pair := range slices.Chunk(container.pairs, 2) {
		f.visit(pair[1], join(name, keyName(pair[0])), name)
	}
}

// visitModule names the tensors of a whole pickled module as its state_dict would.
func (f *flattener) visitModule(attributes any, name, group string) {
	transient := map[string]bool{}
	if set := f.field(attributes, "_non_persistent_buffers_set"); set != nil {
		f.budget -= len(set.items)
		for _, key := range set.items {
			transient[keyText(key)] = true
		}
	}
	for _, table := range []string{"_parameters", "_buffers", "_modules"} {
		if members := f.field(attributes, table); members != nil {
			for pair := range slices.Chunk(members.pairs, 2) {
				if f.budget--; !transient[keyText(pair[0])] {
					f.visit(pair[1], join(name, keyName(pair[0])), group)
				}
			}
		}
	}
}

// field gives the container that a dict has under a key, or nil.
func (f *flattener) field(dict any, key string) *composite {
	if dict, ok := dict.(*composite); ok {
		for pair := range slices.Chunk(dict.pairs, 2) {
			if f.budget--; keyText(pair[0]) == key {
				found, _ := pair[1].(*composite)
				return found
			}
		}
	}
	return nil
}

func keyName(key any) string {
	if number, ok := key.(int64); ok {
		return strconv.FormatInt(number, 10)
	}
	return keyText(key)
}

func join(prefix, key string) string { return strings.TrimPrefix(prefix+"."+key, ".") }
