// Package lazy holds values that are computed on first use and shared after.
//
// No lock is held while a value is computed, so a slow disk or git call blocks
// nobody else. Two callers may therefore compute the same value; the first to
// finish wins and both get that one. Errors are never kept.
package lazy

import (
	"maps"
	"sync"
	"sync/atomic"
)

// Map is a set of lazily computed values. The zero Map is ready to use.
type Map[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

// Get returns the value for key, and calls compute if there is none yet.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	if v, ok := m.Peek(key); ok {
		return v, nil
	}
	v, err := compute()
	if err != nil {
		return v, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if first, ok := m.values[key]; ok {
		return first, nil
	}
	if m.values == nil {
		m.values = make(map[K]V)
	}
	m.values[key] = v
	return v, nil
}

// Must is Get for a computation that cannot fail.
func (m *Map[K, V]) Must(key K, compute func() V) V {
	value, _ := m.Get(key, func() (V, error) { return compute(), nil })
	return value
}

// Peek returns the value for key if it has been computed.
func (m *Map[K, V]) Peek(key K) (V, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	v, ok := m.values[key]
	return v, ok
}

// Copy returns the values computed so far.
func (m *Map[K, V]) Copy() map[K]V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return maps.Clone(m.values)
}

// Clear forgets every value.
func (m *Map[K, V]) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.values = nil
}

// Value is one lazily computed value. The zero Value is ready to use.
type Value[V any] struct{ p atomic.Pointer[V] }

// Get returns the value, and calls compute if there is none yet.
func (v *Value[V]) Get(compute func() (V, error)) (V, error) {
	if value, ok := v.Peek(); ok {
		return value, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	v.p.CompareAndSwap(nil, &value)
	return *v.p.Load(), nil
}

// Peek returns the value if it has been computed.
func (v *Value[V]) Peek() (value V, ok bool) {
	if p := v.p.Load(); p != nil {
		return *p, true
	}
	return value, false
}

// Must is Get for a computation that cannot fail.
func (v *Value[V]) Must(compute func() V) V {
	value, _ := v.Get(func() (V, error) { return compute(), nil })
	return value
}
