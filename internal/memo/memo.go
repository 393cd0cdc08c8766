// Package memo memoizes the results of a function, and is safe for concurrent use.
package memo

import (
	"maps"
	"slices"
	"sync"
)

// Map stores results by key. Its zero value is an empty map.
type Map[K comparable, V any] struct {
	mu      sync.RWMutex
	results map[K]V
}

// Get returns the result for key, and calls compute if there is none. No lock is held during the call,
// so compute may use the map, and two goroutines may both run it. Both then get the result stored
// first.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mu.RLock()
	result, ok := m.results[key]
	m.mu.RUnlock()
	if ok {
		return result
	}
	result = compute()
	m.mu.Lock()
	defer m.mu.Unlock()
	if first, ok := m.results[key]; ok {
		return first
	}
	if m.results == nil {
		m.results = map[K]V{}
	}
	m.results[key] = result
	return result
}

// Values returns the results so far, in unspecified order.
func (m *Map[K, V]) Values() []V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Collect(maps.Values(m.results))
}
