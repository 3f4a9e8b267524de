package guest

import (
	"context"
	"reflect"
	"strings"
	"unsafe"

	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/ops"
	"github.com/magneto/magneto/internal/parallel"
	"github.com/magneto/magneto/internal/python/object"
)

const internal = "github.com/magneto/magneto/internal/"

// walkedPackages hold the types whose values change only under the interpreter's lock. No others may be read.
var walkedPackages = []string{
	internal + "python", internal + "pytensor", internal + "torch", internal + "autograd", "math/big", "strings", "bytes",
}

var (
	storageType = reflect.TypeFor[*dense.Storage]()
	classType   = reflect.TypeFor[*object.Type]()
	// exceptions say which types to walk in spite of their packages. Threads and runtimes name their own roots.
	exceptions = map[reflect.Type]bool{
		reflect.TypeFor[ops.Tensor](): true, reflect.TypeFor[object.Thread](): false, reflect.TypeFor[object.Runtime](): false,
	}
)

// census adds up the memory that some values lead to. It works by reflection, so that no type needs code for it.
type census struct {
	turn  parallel.Turn
	bytes int
	steps int
	// seen has a bit for each word of each page that holds something that was counted.
	seen   map[uintptr]*[pageBytes / 64]byte
	walked map[reflect.Type]bool
	// later are values that lay too deep for Go's stack.
	later   []reflect.Value
	stopped bool
}

const (
	pageBytes = 1 << 16
	deepest   = 256
)

// measure gives the bytes that roots keep alive, apart from the allocator's blocks. It stops if the context ends.
func measure(ctx context.Context, roots []any) (bytes int, whole bool) {
	c := census{
		turn: parallel.Turn{Context: ctx}, later: []reflect.Value{reflect.ValueOf(roots)},
		seen: map[uintptr]*[pageBytes / 64]byte{}, walked: map[reflect.Type]bool{},
	}
	for last := 0; last >= 0; last = len(c.later) - 1 {
		next := c.later[last]
		c.later = c.later[:last]
		c.visit(next, 0)
	}
	return c.bytes, !c.stopped
}

// count adds the memory at an address, and reports whether it is new.
func (c *census) count(pointer unsafe.Pointer, bytes int) bool {
	address := uintptr(pointer)
	if address == 0 || bytes == 0 {
		return false
	}
	page := c.seen[address/pageBytes]
	if page == nil {
		page = new([pageBytes / 64]byte)
		c.seen[address/pageBytes] = page
	}
	word := address % pageBytes / 8
	if page[word/8]&(1<<(word%8)) != 0 {
		return false
	}
	page[word/8] |= 1 << (word % 8)
	c.bytes += bytes
	return true
}

func (c *census) walks(typ reflect.Type) bool {
	walked, known := c.walked[typ]
	if known {
		return walked
	}
	if walked, known = exceptions[typ]; !known {
		walked = typ.PkgPath() == ""
		for _, prefix := range walkedPackages {
			walked = walked || strings.HasPrefix(typ.PkgPath(), prefix)
		}
	}
	c.walked[typ] = walked
	return walked
}

func holdsPointers(kind reflect.Kind) bool { return kind > reflect.Complex128 }

func (c *census) visit(v reflect.Value, depth int) {
	if c.steps++; c.steps%4096 == 0 {
		c.turn.Pass()
		c.stopped = c.turn.Err() != nil
	}
	if c.stopped || !holdsPointers(v.Kind()) {
		return
	} else if depth++; depth > deepest {
		c.later = append(c.later, v)
		return
	}

	switch v.Kind() { //nolint:exhaustive // the others lead nowhere that can be seen
	case reflect.String:
		c.count(unsafe.Pointer(unsafe.StringData(v.String())), v.Len())
	case reflect.Interface:
		if inner := v.Elem(); inner.IsValid() && inner.Kind() != reflect.Pointer {
			c.bytes += int(inner.Type().Size()) / 2 // some are shared, such as small ints, and have no address to tell by
		}
		c.visit(v.Elem(), depth)
	case reflect.Pointer:
		c.visitPointer(v, depth)
	case reflect.Struct:
		if c.walks(v.Type()) {
			for i := range v.NumField() {
				c.visit(v.Field(i), depth)
			}
		}
	case reflect.Slice:
		// The first item may have been met through a pointer, so the last word stands for the slice.
		bytes := v.Cap() * int(v.Type().Elem().Size())
		if bytes > 0 && c.count(unsafe.Add(v.UnsafePointer(), bytes-1), bytes) {
			c.visitItems(v, depth)
		}
	case reflect.Array:
		c.visitItems(v, depth)
	case reflect.Map:
		if c.count(v.UnsafePointer(), v.Len()*int(v.Type().Key().Size()+v.Type().Elem().Size())) {
			for key, item := range v.Seq2() {
				c.visit(key, depth)
				c.visit(item, depth)
			}
		}
	}
}

func (c *census) visitItems(v reflect.Value, depth int) {
	if holdsPointers(v.Type().Elem().Kind()) {
		for i := 0; i < v.Len() && !c.stopped; i++ {
			c.visit(v.Index(i), depth)
		}
	}
}

func (c *census) visitPointer(v reflect.Value, depth int) {
	switch typ := v.Type(); {
	case v.IsNil():
	case typ == storageType:
		c.count(v.UnsafePointer(), (*dense.Storage)(v.UnsafePointer()).Unpooled())
	case typ == classType && (*object.Type)(v.UnsafePointer()).IsNative(): // which runtimes share
	case c.walks(typ.Elem()) && c.count(v.UnsafePointer(), int(typ.Elem().Size())):
		c.visit(v.Elem(), depth)
	}
}
