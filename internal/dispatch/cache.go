package dispatch

import "sync"

// plansPerGeneration bounds the cache, which holds at most twice this many.
const plansPerGeneration = 2048

// planCache forgets the plans that a whole generation has not used.
type planCache struct {
	mutex      sync.Mutex
	young, old map[string]*plan
}

func (c *planCache) find(key []byte) *plan {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	p := c.young[string(key)]
	if p == nil {
		if p = c.old[string(key)]; p != nil {
			c.store(key, p)
		}
	}
	return p
}

func (c *planCache) add(key []byte, p *plan) {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	c.store(key, p)
}

func (c *planCache) store(key []byte, p *plan) {
	if c.young == nil || len(c.young) >= plansPerGeneration {
		c.young, c.old = map[string]*plan{}, c.young
	}
	c.young[string(key)] = p
}
