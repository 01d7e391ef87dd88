package git

import (
	"testing"
	"time"
)

// KillChildren kills the long-lived children without telling r.
func (r *Repo) KillChildren() {
	r.objects.process.kill(nil)
	r.ignores.process.kill(nil)
}

// SetTimeout changes how long git may take, until the test ends.
func SetTimeout(t *testing.T, limit time.Duration) {
	before := timeout
	timeout = limit
	t.Cleanup(func() { timeout = before })
}

// ParseIndex returns the number of entries in an index file.
func ParseIndex(data string) (int, error) {
	file, err := parseIndex(data)
	if err == nil {
		_, _ = file.applyTo(make(Tree, 100)) // Any result will do, but not a panic.
	}
	return len(file.entries), err
}
