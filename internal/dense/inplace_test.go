package dense

import (
	"runtime"
	"testing"
)

func TestUsingInPlaceDropsTheOtherCopy(t *testing.T) {
	var allocator Allocator
	weights, _ := allocator.New(1 << 20)
	weights.Bytes()[5] = 7

	packs := 0
	pack := func(*Storage) *Storage {
		packs++
		return Wrap(append([]byte{}, weights.Bytes()...))
	}
	packed := weights.Derived(DerivedKey{Form: "packed"}, pack)
	allocator.Evict(weights, weights.Version(), func(into []byte) { copy(into, packed.Bytes()) })
	runtime.GC()

	allocator.UseInPlace(weights)
	weights.Derived(DerivedKey{Form: "packed"}, pack)
	weights.Derived(DerivedKey{Form: "packed"}, pack)
	if weights.Bytes()[5] != 7 || packs != 3 || allocator.Evicted() != 2<<20 {
		t.Errorf("element %d, %d packs, %d bytes let go of", weights.Bytes()[5], packs, allocator.Evicted())
	}
}

func TestLimit(t *testing.T) {
	var allocator Allocator
	allocator.SetLimit(4<<20, 1<<20)
	held, _ := allocator.New(2 << 20)
	if _, err := allocator.New(2 << 20); err == nil {
		t.Error("the limit was passed")
	}
	runtime.KeepAlive(held)
	if _, err := allocator.New(2 << 20); err != nil {
		t.Errorf("garbage counts: %v", err)
	}
}
