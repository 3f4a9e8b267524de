package deferred

import (
	"errors"
	"slices"
	"sync"

	"github.com/magneto/magneto/internal/autograd"
	"github.com/magneto/magneto/internal/dense"
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/dispatch"
	"github.com/magneto/magneto/internal/graph"
	"github.com/magneto/magneto/internal/ops"
)

// The bounds of a cache, which starts afresh when it reaches one of the first two.
const (
	maxOutlines   = 1 << 14
	maxStructures = 256
	// maxVariants bounds the programs of one structure. Calls that none of them serves are not compiled.
	maxVariants = 8
)

// Cache is what all the calls of one function share. The zero value is empty, and goroutines may share one.
type Cache struct {
	mutex    sync.RWMutex
	outlines map[string]*outline
	lastID   int
	families map[familyKey]*family
}

// outline is what an operator gives for operands of some layouts.
type outline struct {
	id        int
	results   []outlinedResult
	needsData bool
}

type outlinedResult struct {
	graph.Layout
	requiresGrad bool
}

type familyKey struct {
	engine    *dispatch.Engine
	structure string
}

// family is the programs of one structure, which differ in the floats that they take for granted.
type family struct {
	mutex    sync.Mutex
	variants []*program
}

func (c *Cache) outlineOf(e *dispatch.Engine, op *ops.Op, args []any) *outline {
	k := make(key, 0, 128)
	k.addCall(op, e.DefaultDType, args)

	c.mutex.RLock()
	known := c.outlines[string(k)]
	c.mutex.RUnlock()
	if known != nil {
		return known
	}

	made := newOutline(e, op, args)
	c.mutex.Lock()
	defer c.mutex.Unlock()

	if known = c.outlines[string(k)]; known != nil {
		return known
	}
	if c.outlines == nil || len(c.outlines) >= maxOutlines {
		c.outlines = map[string]*outline{}
	}
	c.lastID++
	made.id, c.outlines[string(k)] = c.lastID, made
	return made
}

// newOutline traces a call, and throws what the operator does.
func newOutline(e *dispatch.Engine, op *ops.Op, args []any) *outline {
	c := recorder(e)
	args = ops.MapTensors(args, func(t *ops.Tensor) *ops.Tensor {
		if t.Number != nil {
			return t
		}
		return standIn(t, dense.Wrap(nil))
	})

	var o outline
	err := diag.Try(func() {
		for result := range ops.Tensors(c.Call(op, args)) {
			o.results = append(o.results, outlinedResult{result.Layout, autograd.RequiresGrad(result)})
		}
	})
	if o.needsData = errors.Is(err, ops.ErrNeedsData); err != nil && !o.needsData {
		diag.Throw(err)
	}
	return &o
}

func recorder(e *dispatch.Engine) *dispatch.Context {
	c := e.NewContext()
	c.Recording = ops.NewTracer(c.Defaults())
	return c
}

// standIn gives a tensor to trace with, so that tracing leaves no mark on one that other goroutines use.
func standIn(t *ops.Tensor, storage *dense.Storage) *ops.Tensor {
	twin := &ops.Tensor{Layout: t.Layout, Storage: storage}
	if err := autograd.SetRequiresGrad(twin, RequiresGrad(t)); err != nil {
		diag.Throw(err)
	}
	return twin
}

func (c *Cache) programFor(e *dispatch.Engine, r *Recording, outputs []*promise) *program {
	f := c.familyOf(familyKey{e, string(r.structure)})
	f.mutex.Lock()
	defer f.mutex.Unlock()

	if at := slices.IndexFunc(f.variants, func(p *program) bool { return p.serves(r.floats) }); at >= 0 {
		return f.variants[at]
	}
	if len(f.variants) == maxVariants {
		diag.Raise(diag.Runtime, "the floats that the function depends on keep changing")
	}

	// A float is a constant until it has been seen to change.
	free := make([]bool, len(r.floats))
	for _, earlier := range f.variants {
		for i := range free {
			free[i] = free[i] || earlier.floats[i] != r.floats[i]
		}
	}
	p := compile(e, r, outputs, free)
	f.variants = append(f.variants, p)
	return p
}

func (c *Cache) familyOf(k familyKey) *family {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	if c.families[k] == nil {
		if c.families == nil || len(c.families) >= maxStructures {
			c.families = map[familyKey]*family{}
		}
		c.families[k] = &family{}
	}
	return c.families[k]
}
