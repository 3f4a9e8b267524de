package isa

import (
	"testing"

	"github.com/magneto/magneto/internal/kernel"
)

type mapShelf map[string][]byte

func (m mapShelf) Get(key string) ([]byte, bool) { return m[key], m[key] != nil }
func (m mapShelf) Put(key string, entry []byte)  { m[key] = entry }

func TestShelvedCodeServesOnlyItsOwnProcessor(t *testing.T) {
	shelf := mapShelf{}
	if NewCache(Portable(), 4).Shelve(shelf) == nil {
		t.Error("portable kernels were shelved")
	}
	if Host().encode == nil {
		t.Skip("no machine code here")
	}

	other := *Host()
	other.Name = "other"
	for i, want := range []bool{true, false, true} {
		cache, built := NewCache([]*Set{Host(), Host(), &other}[i], 4), false
		if err := cache.Shelve(shelf); err != nil {
			t.Fatal(err)
		}
		status := cache.Get("empty", func(*kernel.Builder) { built = true }).Run(nil)
		if built != want || status != (kernel.Status{}) {
			t.Errorf("cache %d: built is %v, with status %v", i, built, status)
		}
	}
}
