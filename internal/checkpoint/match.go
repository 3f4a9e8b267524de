package checkpoint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/magneto/magneto/internal/dense"
)

// Slot is an entry of a module's state_dict.
type Slot struct {
	Name  string
	Sizes []int
	// Tie is equal for slots that hold one tensor, of which the file need have only one. It may be nil.
	Tie any
	// Lazy accepts any sizes.
	Lazy bool
}

// Mismatch says why weights do not fit a module.
type Mismatch struct {
	Path       string
	Missing    []string
	Unexpected []string
	// Misshapen are keys whose sizes differ. The message gives both.
	Misshapen []string
	// Ambiguous are the prefixes of several sets of weights that fit equally well. No slot is filled then.
	Ambiguous []string

	shapes []string
}

func (m *Mismatch) Error() string {
	message := fmt.Sprintf("the weights in '%s' do not fit the module", m.Path)
	for _, part := range []struct {
		title, separator string
		items            []string
	}{
		{"missing keys", ", ", quoted(m.Missing)},
		{"unexpected keys", ", ", quoted(m.Unexpected)},
		{"misshapen keys", "; ", m.shapes},
		{"several sets of weights fit, so choose one with torch.load", ", ", quoted(m.Ambiguous)},
	} {
		if len(part.items) > 0 {
			message += "\n  " + part.title + ": " + enumerate(part.items, part.separator)
		}
	}
	return message
}

func quoted(names []string) (texts []string) {
	for _, name := range names {
		texts = append(texts, strconv.Quote(name))
	}
	return texts
}

func enumerate(items []string, separator string) string {
	const shown = 20
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], separator), len(items)-shown)
}

// Match finds the tensor for each slot, or nil. The weights may be nested in the file, and their names may have a
// prefix. What lies in other dicts, such as an optimizer's state, is not unexpected.
func (w *Weights) Match(slots []Slot) ([]*Tensor, *Mismatch) {
	found := make([]*Tensor, len(slots))
	mismatch := &Mismatch{Path: w.Path}
	keys := slotKeys(slots)
	prefixes := w.bestPrefixes(keys)
	if len(prefixes) > 1 {
		mismatch.Ambiguous = prefixes
		return found, mismatch
	}

	byKey := map[string]*Tensor{}
	for _, tensor := range w.Tensors {
		byKey[unwrapped(tensor.Name)] = tensor
	}
	filled := map[any]bool{}
	for i, slot := range slots {
		if found[i] = byKey[prefixes[0]+keys[i]]; found[i] != nil && slot.Tie != nil {
			filled[slot.Tie] = true
		}
	}

	mismatch.Unexpected = w.leftOver(found, prefixes[0])
	for i, slot := range slots {
		switch tensor := found[i]; {
		case tensor == nil && !filled[slot.Tie] && !isOptional(slot.Name):
			mismatch.Missing = append(mismatch.Missing, slot.Name)
		case tensor != nil && tensor.Unreadable == "" && !slot.Lazy && !slices.Equal(tensor.Sizes, slot.Sizes):
			mismatch.Misshapen = append(mismatch.Misshapen, slot.Name)
			mismatch.shapes = append(mismatch.shapes, fmt.Sprintf("%q is %s in the file and %s in the module",
				slot.Name, dense.FormatSizes(tensor.Sizes), dense.FormatSizes(slot.Sizes)))
		}
	}
	if len(mismatch.Missing)+len(mismatch.Unexpected)+len(mismatch.Misshapen) == 0 {
		return found, nil
	}
	return found, mismatch
}

// isOptional knows batch norm's counter, which older files lack and PyTorch does not ask of them.
func isOptional(name string) bool { return strings.HasSuffix("."+name, ".num_batches_tracked") }

// wrappers are the attributes under which torch.compile, FSDP and activation checkpointing keep any submodule.
var wrappers = []string{"_orig_mod", "_fsdp_wrapped_module", "_checkpoint_wrapped_module"}

func unwrapped(name string) string {
	isWrapper := func(part string) bool { return slices.Contains(wrappers, part) }
	return strings.Join(slices.DeleteFunc(strings.Split(name, "."), isWrapper), ".")
}

// slotKeys gives the names that the slots would have if the module were not wrapped.
func slotKeys(slots []Slot) []string {
	const parallel = "module."
	keys := make([]string, len(slots))
	for i, slot := range slots {
		keys[i] = unwrapped(slot.Name)
	}
	if !slices.ContainsFunc(keys, func(key string) bool { return !strings.HasPrefix(key, parallel) }) {
		for i := range keys {
			keys[i] = keys[i][len(parallel):]
		}
	}
	return keys
}

// usualKeys are where training scripts put the model itself, rather than an average or a teacher.
var usualKeys = []string{"", "state_dict", "model", "model_state_dict", "model_state", "module", "net", "network"}

func isUnusual(prefix string) bool {
	return slices.ContainsFunc(strings.Split(prefix, "."), func(key string) bool {
		return !slices.Contains(usualKeys, key)
	})
}

// bestPrefixes gives the prefixes under which the file has most of the keys. There is at least one.
func (w *Weights) bestPrefixes(keys []string) []string {
	wanted := map[string]bool{}
	for _, key := range keys {
		wanted[key] = true
	}

	best, most := []string{""}, 0
	votes := map[string]int{}
	for _, tensor := range w.Tensors {
		name := unwrapped(tensor.Name)
		for start := range len(name) {
			if prefix := name[:start]; (start == 0 || name[start-1] == '.') && wanted[name[start:]] {
				if votes[prefix]++; votes[prefix] > most {
					best, most = []string{prefix}, votes[prefix]
				} else if votes[prefix] == most {
					best = append(best, prefix)
				}
			}
		}
	}

	if usual := slices.DeleteFunc(slices.Clone(best), isUnusual); len(usual) > 0 {
		best = usual
	}
	// A few keys that fit in many places, such as "weight", belong to some other model.
	if len(best) > 1 && 2*most <= len(keys) {
		return []string{""}
	}
	return best
}

// leftOver names the tensors that lie beside those that were found, or all if none was.
func (w *Weights) leftOver(found []*Tensor, prefix string) (names []string) {
	used, groups := map[*Tensor]bool{}, map[string]bool{}
	for _, tensor := range found {
		if tensor != nil {
			used[tensor], groups[tensor.group] = true, true
		}
	}
	for _, tensor := range w.Tensors {
		if !used[tensor] && (len(groups) == 0 || groups[tensor.group]) {
			names = append(names, strings.TrimPrefix(unwrapped(tensor.Name), prefix))
		}
	}
	return names
}
