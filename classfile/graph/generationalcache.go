package graph

import (
	"cmp"
	"sync"
)

// generationalCache approximates an LRU cache with two generations. When newer is full it replaces older,
// whose entries are evicted.
type generationalCache[K comparable, V interface {
	comparable
	getSize() int
}] struct {
	mu           sync.Mutex
	newer, older map[K]V
	newerBytes   int
	// extraBytes is added to generationBytes, the capacity of a generation.
	extraBytes int
}

const generationBytes = 3 << 19

func (c *generationalCache[K, V]) get(key K) V {
	c.mu.Lock()
	value, isNew := c.newer[key]
	old, isOld := c.older[key]
	c.mu.Unlock()
	if !isNew && isOld {
		c.put(key, old)
	}
	return cmp.Or(value, old)
}

func (c *generationalCache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.newer == nil || c.newerBytes > generationBytes+c.extraBytes {
		c.older = c.newer
		c.newer = map[K]V{}
		c.newerBytes = 0
	}
	c.newer[key] = value
	c.newerBytes += value.getSize()
}
