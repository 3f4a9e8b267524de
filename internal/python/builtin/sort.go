package builtin

import (
	"slices"

	"github.com/magneto/magneto/internal/python/object"
)

type keyed struct{ key, item value }

// Sort orders items stably by their keys, using only <. The key function may be nil.
func Sort(t *object.Thread, items []object.Value, key object.Value, reverse bool) error {
	entries := make([]keyed, len(items))
	for i, item := range items {
		rank, err := ApplyKey(t, key, item)
		if err != nil {
			return err
		}
		entries[i] = keyed{rank, item}
	}
	if reverse { // before and after, so that equal items keep their order
		slices.Reverse(entries)
		defer slices.Reverse(items)
	}
	if err := mergeSort(t, entries, make([]keyed, len(entries)/2)); err != nil {
		return err
	}
	for i, entry := range entries {
		items[i] = entry.item
	}
	return nil
}

// ApplyKey returns key(item), or the item if there is no key function.
func ApplyKey(t *object.Thread, key, item object.Value) (object.Value, error) {
	if object.IsNone(key) {
		return item, nil
	}
	return object.Call(t, key, item)
}

// mergeSort is here because the sorts of package slices cannot stop at an error, and compare more often.
func mergeSort(t *thread, entries, scratch []keyed) error {
	if len(entries) < 2 {
		return nil
	}
	left, right := entries[:len(entries)/2], entries[len(entries)/2:]
	if err := mergeSort(t, left, scratch); err != nil {
		return err
	}
	if err := mergeSort(t, right, scratch); err != nil {
		return err
	}
	left = scratch[:copy(scratch, left)]
	for ; len(left) > 0 && len(right) > 0; entries = entries[1:] {
		overtakes, err := object.Holds(t, object.Lt, right[0].key, left[0].key)
		if err != nil {
			return err
		}
		if overtakes {
			entries[0], right = right[0], right[1:]
		} else {
			entries[0], left = left[0], left[1:]
		}
	}
	copy(entries, left)
	return nil
}
