package agents

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	// stateVersion is part of each state's name, so that another release starts afresh.
	stateVersion = "2"
	// maxStateAge is how long a session can be resumed without getting its texts again.
	maxStateAge = 30 * 24 * time.Hour
	// maxSweep is how many states a new session checks for their age.
	maxSweep = 50
)

// state is what is kept of a session between events. Its file has one line of JSON, and then
// the outlines.
type state struct {
	conversation
	Start string `json:"start"` // The agent's start folder.
	// Setup is a digest of the connection and the start folder, which the next two depend on.
	Setup    uint64              `json:"setup"`
	Outlines map[string]*outline `json:"-"` // By the folder of their view.
	Request  requestState        `json:"request,omitzero"`

	Claude  claudeState  `json:"claude,omitzero"`
	Codex   codexState   `json:"codex,omitzero"`
	Copilot copilotState `json:"copilot,omitzero"`
}

// stateFile returns the native path of a session's state. Any id gives a safe name.
func (m Machine) stateFile(agent Agent, id string) string {
	sum := sha256.Sum256([]byte(stateVersion + "\x00" + id))
	return filepath.Join(m.Dirs.State, "sessions", agent.Name+"-"+hex.EncodeToString(sum[:16]))
}

// openIfPresent locks and reads the state, if the session has one.
func (s *session) openIfPresent() error {
	if err := s.lock(os.O_RDWR); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// open locks and reads the state, or begins one. The session's place must be known.
func (s *session) open() error {
	if err := s.openIfPresent(); err != nil {
		return err
	}
	if s.locked == nil {
		if err := os.MkdirAll(filepath.Dir(s.file), 0o700); err != nil {
			return err
		}
		removeOldStates(filepath.Dir(s.file))
		if err := s.lock(os.O_RDWR | os.O_CREATE); err != nil {
			return err
		}
	}
	choices, err := json.Marshal(s.place.Choices)
	if setup := digest(s.place.root + "\x00" + s.place.dir + string(choices)); setup != s.Setup {
		s.Start, s.Setup, s.Outlines, s.Request.Current = s.place.dir, setup, nil, false
	}
	if s.Held == nil {
		s.Held = make(map[string]holding)
	}
	if s.Refusals == nil {
		s.Refusals = make(map[uint64]refusal)
	}
	if s.Outlines == nil {
		s.Outlines = make(map[string]*outline)
	}
	return err
}

func (s *session) lock(flags int) (err error) {
	if s.locked != nil {
		return nil
	}
	if s.locked, err = lockedfile.OpenFile(s.file, flags, 0o600); err != nil {
		return err
	}
	info, err := s.locked.Stat()
	if err != nil {
		return err
	}
	s.stored = make([]byte, info.Size())
	_, err = io.ReadFull(s.locked, s.stored)
	s.state = decodeState(s.stored)
	return err
}

// decodeState takes a damaged state for an empty one, which costs only some texts sent again.
func decodeState(data []byte) state {
	var decoded state
	line, outlines, _ := bytes.Cut(data, []byte("\n"))
	if json.Unmarshal(line, &decoded) != nil {
		return state{}
	}
	decoded.Outlines = decodeOutlines(string(outlines))
	return decoded
}

// save writes the state if it has changed.
func (s *session) save() error {
	data, err := json.Marshal(&s.state)
	data = encodeOutlines(append(slices.Grow(data, len(s.stored)), '\n'), s.Outlines)
	if err != nil || bytes.Equal(data, s.stored) {
		return err
	}
	if _, err := s.locked.WriteAt(data, 0); err != nil {
		return err
	}
	return s.locked.Truncate(int64(len(data)))
}

func (s *session) close() {
	for _, store := range s.stores {
		store.Close()
	}
	if s.locked != nil {
		s.locked.Close()
	}
}

// inherit gives the session the texts of the one that it was forked from, and reports
// whether that one is known.
func (s *session) inherit(parentID string) bool {
	file := s.machine.stateFile(s.agent, parentID)
	if file == s.file {
		return false
	}
	data, _ := lockedfile.Read(file) // With no state there is nothing to inherit.
	parent := decodeState(data)
	for file, held := range parent.Held {
		s.hold(file, held.sums, held.Via)
	}
	s.Begun = parent.Begun
	return parent.Begun
}

// removeOldStates looks at a random sample, so that a new session takes no longer when
// there are thousands. Whatever it misses, a later session finds.
func removeOldStates(dir string) {
	folder, err := os.Open(dir)
	if err != nil {
		return
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names[:min(len(names), maxSweep)] {
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil && time.Since(info.ModTime()) > maxStateAge {
			os.Remove(filepath.Join(dir, name))
		}
	}
}
