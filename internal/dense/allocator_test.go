package dense

import (
	"errors"
	"math"
	"runtime"
	"testing"
	"unsafe"

	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/system"
)

func allocate(t *testing.T, a *Allocator, bytes int) []byte {
	t.Helper()
	storage, err := a.New(bytes)
	if err != nil || storage.Len() != bytes {
		t.Fatalf("asking for %d bytes: %v", bytes, err)
	}
	return storage.Bytes()
}

func addressOf(block []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(block))) }

func TestStorageIsAligned(t *testing.T) {
	var a Allocator
	for bytes := tinyBytes + 1; bytes < 1<<21; bytes += bytes/9 + 1 {
		if address := addressOf(allocate(t, &a, bytes)); address%cacheLine != 0 {
			t.Errorf("%d bytes are at %#x", bytes, address)
		}
	}
}

func TestBlocksAreReusedOnlyWhenUnreachable(t *testing.T) {
	const size = 8 << 20
	var a Allocator
	stray := allocate(t, &a, size)[size-1:]
	stray[0] = 7

	reused := false
	for i := 0; i < 2000 && !reused; i++ {
		block := allocate(t, &a, size)
		reused, block[size-1] = block[size-1] == 1, 1
	}
	if !reused || stray[0] != 7 {
		t.Errorf("reused: %v; a slice that was kept holds %d", reused, stray[0])
	}
}

func TestMoreThanTheMachineHasIsRefused(t *testing.T) {
	var a Allocator
	for _, bytes := range []int{-1, system.Memory() + 1, math.MaxInt} {
		_, err := a.New(bytes)
		if failure, ok := errors.AsType[*diag.Error](err); !ok || failure.Kind != diag.OutOfMemory {
			t.Errorf("asking for %d bytes: %v", bytes, err)
		}
	}
}

func TestDerivedLastsUntilAWrite(t *testing.T) {
	s, computed := Wrap(make([]byte, 8)), 0
	derive := func(form string) {
		s.Derived(DerivedKey{Form: form}, func(*Storage) *Storage {
			computed++
			return Wrap(nil)
		})
	}
	derive("a")
	derive("b")
	derive("a")
	if computed != 2 || s.AskedBefore(DerivedKey{}) || !s.AskedBefore(DerivedKey{}) {
		t.Errorf("computed %d times before the write", computed)
	}
	s.Touch()
	if derive("a"); computed != 3 || s.AskedBefore(DerivedKey{}) {
		t.Errorf("computed %d times in all", computed)
	}
}

func TestRecycledStorageIsNextInLine(t *testing.T) {
	var a Allocator
	s, _ := a.New(100_000)
	address := addressOf(s.Bytes())
	a.Recycle(s)
	a.Recycle(s)
	next, after := allocate(t, &a, 100_001), allocate(t, &a, 100_001)
	if s.Len() != 0 || addressOf(next) != address || addressOf(after) == address {
		t.Error("the block was not handed out exactly once more")
	}
}

func TestEvictedBytesComeBack(t *testing.T) {
	var a Allocator
	evicted := func(before func(*Storage)) *Storage {
		s, _ := a.New(100_000)
		s.Bytes()[0] = 1
		before(s)
		s.Evict(0, func(into []byte) { into[0] = 2 })
		runtime.GC()
		return s
	}

	var stray []byte
	written := evicted(func(s *Storage) { stray = s.Bytes() })
	stray[0] = 3
	written.Touch()
	for name, test := range map[string]struct {
		storage *Storage
		want    byte
	}{
		"rebuilt":                 {evicted(func(*Storage) {}), 2},
		"pinned":                  {evicted((*Storage).Pin), 1},
		"written before":          {evicted((*Storage).Touch), 1},
		"written through a slice": {written, 3},
	} {
		if got := test.storage.Bytes(); len(got) != 100_000 || got[0] != test.want {
			t.Errorf("%s: starts with %d, want %d", name, got[0], test.want)
		}
	}
}

func TestLargeBlocksRaiseTheBudgetWithinABound(t *testing.T) {
	p := &pool{scanned: 3 << 20}
	small, large, huge := p.budget(64<<10), p.budget(2<<20), p.budget(1<<30)
	if small > large || large > huge || huge > p.scanned*mostPerScanned || small == huge && system.Memory() > 1<<30 {
		t.Errorf("the budgets are %d, %d and %d", small, large, huge)
	}
}
