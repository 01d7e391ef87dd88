package lazy

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
)

type getFunc func(compute func() (int, error)) (int, error)

// forBoth runs a test on one key of a Map, and on a Value.
func forBoth(t *testing.T, test func(*testing.T, getFunc)) {
	var m Map[string, int]
	var v Value[int]
	for name, get := range map[string]getFunc{
		"Map":   func(compute func() (int, error)) (int, error) { return m.Get("key", compute) },
		"Value": v.Get,
	} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, get) }) })
	}
}

// askTogether has 32 callers arrive while first is being computed, and requires
// what they get. Their own computation gives 2.
func askTogether(t *testing.T, get getFunc, first func() (int, error), want int, wantErr error) {
	var callers sync.WaitGroup
	release := make(chan struct{})
	callers.Go(func() {
		defer func() { _ = recover() }()
		_, _ = get(func() (int, error) { <-release; return first() })
	})
	synctest.Wait()
	for range 32 {
		callers.Go(func() {
			if got, err := get(func() (int, error) { return 2, nil }); got != want || !errors.Is(err, wantErr) {
				t.Errorf("got %d, %v; want %d, %v", got, err, want, wantErr)
			}
		})
	}
	synctest.Wait()
	close(release)
	callers.Wait()
}

func TestCallersShareOneComputation(t *testing.T) {
	forBoth(t, func(t *testing.T, get getFunc) {
		askTogether(t, get, func() (int, error) { return 1, nil }, 1, nil)
	})
}

func TestAnErrorIsSharedButNotKept(t *testing.T) {
	forBoth(t, func(t *testing.T, get getFunc) {
		askTogether(t, get, func() (int, error) { return 0, errors.ErrUnsupported }, 0, errors.ErrUnsupported)
		askTogether(t, get, func() (int, error) { return 1, nil }, 1, nil)
	})
}

func TestAfterAPanicAnotherCallerComputes(t *testing.T) {
	forBoth(t, func(t *testing.T, get getFunc) {
		askTogether(t, get, func() (int, error) { panic("broken") }, 2, nil)
	})
}

func TestAComputationMayUseTheRestOfItsMap(t *testing.T) {
	var m Map[string, int]
	m.Must("cleared", func() int { return 0 })
	m.Must("outer", func() int {
		if _, found := m.Peek("outer"); found || len(m.Copy()) != 1 {
			t.Error("a value shows before it is computed")
		}
		m.Clear()
		return m.Must("inner", func() int { return 1 }) + 1
	})
	if got := m.Copy(); len(got) != 2 || got["inner"] != 1 || got["outer"] != 2 {
		t.Errorf("the map holds %v", got)
	}
}
