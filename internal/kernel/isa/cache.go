package isa

import (
	"sync"
	"sync/atomic"

	"github.com/magneto/magneto/internal/kernel"
)

// Cache keeps the kernels that were used most recently. It is safe for many goroutines.
// A kernel that it drops stays valid for whoever still holds it.
type Cache struct {
	*Set

	shelving atomic.Pointer[shelving]

	limit int
	mutex sync.Mutex
	young map[string]*Kernel // used since old was set aside
	old   map[string]*Kernel
}

// NewCache makes a cache of at most limit kernels.
func NewCache(set *Set, limit int) *Cache {
	return &Cache{Set: set, limit: limit, young: map[string]*Kernel{}}
}

// Get returns the kernel with that key, and has build record it if it is not there.
// The key must determine all that build does.
func (c *Cache) Get(key string, build func(*kernel.Builder)) *Kernel {
	k := c.find(key)
	if k == nil {
		k = c.obtain(key, build)
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.keep(key, k)
	}
	return k
}

func (c *Cache) find(key string) *Kernel {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	k := c.young[key]
	if k == nil {
		if k = c.old[key]; k != nil {
			c.keep(key, k)
		}
	}
	return k
}

func (c *Cache) keep(key string, k *Kernel) {
	if 2*len(c.young) >= c.limit {
		c.old, c.young = c.young, map[string]*Kernel{}
	}
	c.young[key] = k
}
