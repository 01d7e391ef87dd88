package lazy

import (
	"errors"
	"testing"
)

func TestTheFirstValueToFinishWinsAndErrorsAreNotKept(t *testing.T) {
	var m Map[string, int]
	var v Value[int]
	for name, get := range map[string]func(func() (int, error)) (int, error){
		"Map":   func(compute func() (int, error)) (int, error) { return m.Get("key", compute) },
		"Value": v.Get,
	} {
		if _, err := get(func() (int, error) { return 1, errors.ErrUnsupported }); err == nil {
			t.Errorf("%s lost an error", name)
		}
		// The inner call would deadlock if a lock were held.
		got, err := get(func() (int, error) {
			inner, err := get(func() (int, error) { return 2, nil })
			return inner + 1, err
		})
		if got != 2 || err != nil {
			t.Errorf("%s gives %d, %v", name, got, err)
		}
	}
}
