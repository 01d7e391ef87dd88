// Package lazy holds values that are computed on first use and shared after.
//
// A value is computed once, however many goroutines ask for it together: the
// first computes it and the others wait. If it fails, those that waited get the
// same error, and the next caller tries again. If it panics, one of those that
// waited takes over.
//
// No lock is held during a computation, so a slow disk or git call blocks only
// those that need its result. A computation may ask for other values, but one
// that asks for its own waits forever.
package lazy

import (
	"sync"
	"sync/atomic"
)

// computation is one call of a compute function, which others can wait for.
type computation[V any] struct {
	done     sync.WaitGroup
	returned bool // False after a panic.
	value    V
	err      error
}

func newComputation[V any]() *computation[V] {
	c := new(computation[V])
	c.done.Add(1)
	return c
}

// run calls compute, then finish, and then wakes those that wait, even after a panic.
func (c *computation[V]) run(compute func() (V, error), finish func(succeeded bool)) (V, error) {
	defer func() {
		finish(c.returned && c.err == nil)
		c.done.Done()
	}()
	c.value, c.err = compute()
	c.returned = true
	return c.value, c.err
}

// wait reports, once the computation has ended, whether it has a result.
func (c *computation[V]) wait() bool {
	c.done.Wait()
	return c.returned
}

// Map is a set of lazily computed values. The zero Map is ready to use.
type Map[K comparable, V any] struct {
	mu      sync.RWMutex
	entries map[K]entry[V]
}

// entry is a value or, while running is set, the promise of one.
type entry[V any] struct {
	value   V
	running *computation[V]
}

// Get returns the value for key, and calls compute if there is none yet.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	for {
		if value, ok := m.Peek(key); ok {
			return value, nil
		}
		e, isNew := m.claim(key)
		switch c := e.running; {
		case c == nil:
			return e.value, nil
		case isNew:
			return c.run(compute, func(succeeded bool) { m.finish(key, c, succeeded) })
		case c.wait():
			return c.value, c.err
		}
	}
}

// claim returns the entry for key. If it is new, the caller must run its computation.
func (m *Map[K, V]) claim(key K) (e entry[V], isNew bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e, found := m.entries[key]; found {
		return e, false
	}
	if m.entries == nil {
		m.entries = make(map[K]entry[V])
	}
	e.running = newComputation[V]()
	m.entries[key] = e
	return e, true
}

func (m *Map[K, V]) finish(key K, c *computation[V], succeeded bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if succeeded {
		m.entries[key] = entry[V]{value: c.value}
	} else {
		delete(m.entries, key)
	}
}

// Must is Get for a computation that cannot fail.
func (m *Map[K, V]) Must(key K, compute func() V) V {
	value, _ := m.Get(key, func() (V, error) { return compute(), nil })
	return value
}

// Peek returns the value for key if it has been computed. It never waits.
func (m *Map[K, V]) Peek(key K) (V, bool) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	e, found := m.entries[key]
	return e.value, found && e.running == nil
}

// Copy returns the values computed so far.
func (m *Map[K, V]) Copy() map[K]V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	values := make(map[K]V, len(m.entries))
	for key, e := range m.entries {
		if e.running == nil {
			values[key] = e.value
		}
	}
	return values
}

// Clear forgets the values computed so far. Computations under way go on.
func (m *Map[K, V]) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	kept := make(map[K]entry[V])
	for key, e := range m.entries {
		if e.running != nil {
			kept[key] = e
		}
	}
	m.entries = kept
}

// Value is one lazily computed value. The zero Value is ready to use.
type Value[V any] struct {
	value   atomic.Pointer[V]
	claimed atomic.Pointer[computation[V]] // Running, or else the one that succeeded.
}

// Get returns the value, and calls compute if there is none yet.
func (v *Value[V]) Get(compute func() (V, error)) (V, error) {
	for {
		if value, ok := v.Peek(); ok {
			return value, nil
		}
		if c := v.claimed.Load(); c != nil {
			if c.wait() {
				return c.value, c.err
			}
		} else if c = newComputation[V](); v.claimed.CompareAndSwap(nil, c) {
			return c.run(compute, func(succeeded bool) {
				if succeeded {
					v.value.Store(&c.value)
				} else {
					v.claimed.Store(nil)
				}
			})
		}
	}
}

// Peek returns the value if it has been computed. It never waits.
func (v *Value[V]) Peek() (value V, ok bool) {
	if p := v.value.Load(); p != nil {
		return *p, true
	}
	return value, false
}

// Must is Get for a computation that cannot fail.
func (v *Value[V]) Must(compute func() V) V {
	value, _ := v.Get(func() (V, error) { return compute(), nil })
	return value
}
