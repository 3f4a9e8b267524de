package capture

import (
	"hash/maphash"
	"slices"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// registry holds the caches of one runtime's functions. A module's cache lives and dies with its wrapper.
type registry struct {
	caches     map[cacheKey]*cache
	generation int
	bypassed   bool
}

type cacheKey struct {
	code    object.Code
	class   *object.Type // of a method's self
	options Options
}

// Reset forgets all that has been compiled.
func Reset(t *thread) {
	r := object.State[registry](t)
	r.caches = nil
	r.generation++
}

// Bypass makes compiled functions run eagerly, or ends that. It returns the previous state.
func Bypass(t *thread, on bool) (was bool) {
	r := object.State[registry](t)
	was, r.bypassed = r.bypassed, on
	return was
}

func (f *Function) currentCache(t *thread) *cache {
	if f.cache != nil && f.cache.generation == f.registry.generation {
		return f.cache
	}
	r := object.State[registry](t)
	f.registry, f.cache = r, &cache{generation: r.generation, seed: maphash.MakeSeed()}
	callable, key := f.Callable, cacheKey{options: f.Options}
	if method, ok := callable.(*object.BoundMethod); ok {
		callable, key.class = method.Func, method.Self.Type()
	}
	if function, ok := callable.(*object.Function); ok {
		key.code = function.Code
		if r.caches == nil {
			r.caches = map[cacheKey]*cache{}
		}
		if r.caches[key] == nil {
			r.caches[key] = f.cache
		}
		f.cache = r.caches[key]
	}
	return f.cache
}

// maxPoints bounds the resume points of a cache, which recursion could otherwise multiply without end.
const maxPoints = 1024

// cache holds the segments of one callable, by where they begin.
type cache struct {
	entry      point
	points     map[uint64]*point    // by a hash of the whole stack; guards make a collision harmless
	cuts       map[vm.Position]bool // the innermost position of each of those
	seed       maphash.Seed
	recompiles int
	generation int
}

// resumePoint returns the point for a stack of frames, or nil if there are too many.
func (c *cache) resumePoint(top *vm.Frame) *point {
	var hash uint64
	for f := top; f != nil; f = f.Caller() {
		hash = hash*31 + maphash.Comparable(c.seed, f.Position())
	}
	p := c.points[hash]
	if p == nil && len(c.points) < maxPoints {
		if c.points == nil {
			c.points, c.cuts = map[uint64]*point{}, map[vm.Position]bool{}
		}
		p = &point{}
		c.points[hash], c.cuts[top.Position()] = p, true
	}
	return p
}

// point is a place where segments begin.
type point struct {
	segments  []*segment // the most recently used first
	attempts  int        // recordings, whether or not they gave a segment
	exhausted bool
	rehearsed bool
	history   history
}

// find returns a segment whose guards hold, and which has thereby learnt this call's values.
func (p *point) find(t *thread, roots []value, names []string) *segment {
	for i, s := range p.segments {
		if (s.resumed || slices.Equal(s.keywords, names)) && s.guards.hold(t, roots) {
			copy(p.segments[1:i+1], p.segments[:i])
			p.segments[0] = s
			return s
		}
		s.guards.release()
	}
	return nil
}
