package agents

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// maxLogSize is the size at which the log of failures starts afresh.
	maxLogSize = 256 << 10
	// maxMessageSize keeps a payload's text from filling the log.
	maxMessageSize = 1000
	// failureAge is how long a failure is worth showing.
	failureAge = 7 * 24 * time.Hour
)

// Failure is a run of the hook that gave no answer.
type Failure struct {
	Time    time.Time `json:"time"`
	Agent   string    `json:"agent"`
	Message string    `json:"message"`
}

// FailureLog returns the native path of the log, which has one line of JSON for each failure.
func (m Machine) FailureLog() string { return filepath.Join(m.Dirs.State, "hook.log") }

// LogFailure records why a hook failed.
func (m Machine) LogFailure(agent string, cause error) error {
	if err := os.MkdirAll(m.Dirs.State, 0o700); err != nil {
		return err
	}
	flags := os.O_WRONLY | os.O_APPEND | os.O_CREATE
	if info, err := os.Stat(m.FailureLog()); err == nil && info.Size() > maxLogSize {
		flags |= os.O_TRUNC
	}
	log, err := os.OpenFile(m.FailureLog(), flags, 0o600)
	if err != nil {
		return err
	}
	brief := func(text string) string { return text[:min(len(text), maxMessageSize)] }
	failure := Failure{time.Now().Truncate(time.Second), brief(agent), brief(cause.Error())}
	return errors.Join(json.NewEncoder(log).Encode(failure), log.Close())
}

// Failures returns those of the last week, the latest first, and each cause once.
func (m Machine) Failures() ([]Failure, error) {
	log, _, err := readFile(m.FailureLog())
	failures := []Failure{}
	listed := make(map[Failure]bool)
	lines := strings.Split(log, "\n")
	for i := range lines {
		var failure Failure
		if json.Unmarshal([]byte(lines[len(lines)-1-i]), &failure) != nil || time.Since(failure.Time) > failureAge {
			continue
		}
		if cause := (Failure{Agent: failure.Agent, Message: failure.Message}); !listed[cause] {
			listed[cause] = true
			failures = append(failures, failure)
		}
	}
	return failures, err
}
