package agents

import (
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// maxRefusals is how often one write is held back. A model that does not do as it is
// told must still get on with its work.
const maxRefusals = 2

// refusalPrefix starts each reason that a model is given.
const refusalPrefix = "Nothing was changed: "

// refusalReason goes with texts that are in the model's next request.
const refusalReason = refusalPrefix + "these files have project instructions that you had not seen. " +
	"They are now in your context. Follow them, and make the call again."

// session is one conversation during one event. Its state is locked until it is closed.
type session struct {
	state
	machine Machine
	agent   Agent
	place   place  // Of the start folder.
	dir     string // The event's working folder.
	disk    *source.Resolver
	stores  map[string]*repo.Store // By the folder of their view. Each is opened only if the loader is needed.

	file   string // Native.
	locked *lockedfile.File
	stored []byte
}

// conversation is what a model has of the instructions.
//
// A text is first sent, and is seen only once the model has replied again. One reply can
// hold several calls, which the model wrote before any of their hooks ran, so a write is
// held back until its texts are seen, not merely sent.
type conversation struct {
	// Begun means that what the agent loads by itself at its start has been noted.
	Begun bool `json:"begun,omitempty"`
	// Held has the texts that were sent, by the real path of their file.
	Held     map[string]holding `json:"held,omitempty"`
	Refusals map[uint64]refusal `json:"refusals,omitempty"` // By a digest of the paths to write.
	Replies  int                `json:"replies,omitempty"`  // How many are known to have ended.
	Sent     int                `json:"sent,omitempty"`     // How many texts have been sent.
}

// holding is one text in the model's context.
type holding struct {
	sums
	// Unseen is its number among the texts sent, until the model has seen it.
	Unseen int    `json:"unseen,omitempty"`
	Via    string `json:"via,omitempty"` // How it came, where that decides how long it stays.
}

// viaAgent marks what the agent loads by itself at its start, and keeps through compaction.
const viaAgent = "agent"

// refusal is the history of a write whose texts the model has not seen.
type refusal struct {
	Attempts int      `json:"attempts"`
	Inputs   []uint64 `json:"inputs"` // Of the calls that were refused.
	Reply    int      `json:"reply"`  // Replies and Sent at the latest refusal.
	Sent     int      `json:"sent"`
}

// find returns the holding with the same text. Going by text and not by path is what makes
// a copy count as sent, and an edited file as new.
func (c *conversation) find(text sums) (found holding, ok bool) {
	for _, held := range c.Held {
		if held.equal(text) && (!ok || held.Unseen == 0) {
			found, ok = held, true
		}
	}
	return found, ok
}

func (c *conversation) wasSent(text sums) bool {
	_, found := c.find(text)
	return found
}

func (c *conversation) wasSeen(text sums) bool {
	held, found := c.find(text)
	return found && held.Unseen == 0
}

// hold notes a text that the model will have seen before its next call.
func (c *conversation) hold(file string, text sums, via string) {
	c.Held[file] = holding{sums: text, Via: via}
}

// send notes a text that arrives while the model's present reply may have more calls.
func (c *conversation) send(file string, text sums, via string) {
	c.Sent++
	c.Held[file] = holding{sums: text, Unseen: c.Sent, Via: via}
}

func (c *conversation) hasUnseen() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Held)), func(held holding) bool { return held.Unseen > 0 })
}

// replied notes that the model's next call belongs to a new reply.
func (c *conversation) replied() {
	if len(c.Refusals) > 0 { // Otherwise nothing reads the count, and the state need not be saved.
		c.Replies++
	}
	c.seenUpTo(c.Sent)
}

func (c *conversation) seenUpTo(number int) {
	for file, held := range c.Held {
		if held.Unseen <= number {
			held.Unseen = 0
			c.Held[file] = held
		}
	}
}

// forget drops every text but those that came in the given ways. Refusals stay counted, or
// a text that itself brings on a compaction would be refused forever.
func (c *conversation) forget(except ...string) {
	maps.DeleteFunc(c.Held, func(_ string, held holding) bool { return !slices.Contains(except, held.Via) })
}

// replyEnds says whether an agent lets us know when a reply has ended.
type replyEnds bool

const (
	replyEndsKnown replyEnds = true
	// Without that, only a retry shows that the model has seen a refusal.
	replyEndsUnknown replyEnds = false
)

// verdict is what to do about a call.
type verdict struct {
	unsent []instruction // What it needs that has not been sent. The caller delivers these.
	refuse bool
}

// consider decides on a call that is about to run.
func (s *session) consider(c call, ends replyEnds) (verdict, error) {
	write := digest(strings.Join(c.writes, "\x00"))
	history := s.Refusals[write]
	isRetry := slices.Contains(history.Inputs, c.input)
	if isRetry && ends == replyEndsUnknown {
		s.seenUpTo(history.Sent)
	}
	unseen, err := s.needs(slices.Concat(c.writes, c.reads), s.wasSeen)
	if err != nil {
		return verdict{}, err
	}
	unsent := slices.DeleteFunc(slices.Clone(unseen), func(in instruction) bool { return s.wasSent(in.sums) })
	governsWrite := func(in instruction) bool { return in.target == "" || slices.Contains(c.writes, in.target) }
	if len(c.writes) == 0 || s.place.NoRefuse || !slices.ContainsFunc(unseen, governsWrite) {
		delete(s.Refusals, write)
		return verdict{unsent: unsent}, nil
	}
	if history.Attempts > maxRefusals && len(unsent) > 0 {
		history = refusal{} // That write went through, and this one has other instructions.
	}
	// Several edits of one file in one reply are one attempt, where that can be told.
	switch {
	case ends == replyEndsUnknown:
		history.Attempts++
	case history.Attempts == 0 || isRetry || history.Reply != s.Replies:
		history.Attempts, history.Inputs = history.Attempts+1, nil
	}
	// The unsent texts count, since the caller is about to send them.
	s.Refusals[write] = refusal{history.Attempts, append(history.Inputs, c.input), s.Replies, s.Sent + len(unsent)}
	return verdict{unsent, history.Attempts <= maxRefusals}, nil
}

// reason returns why a call is refused, or "".
func (v verdict) reason() string {
	if v.refuse {
		return refusalReason
	}
	return ""
}

// deliver notes instructions as sent, and returns their text. Those that would take it past
// limit bytes are named for the model to read, since the agent would cut them.
func (s *session) deliver(instructions []instruction, via string, limit int) string {
	var parts, toRead []string
	for _, in := range instructions {
		limit -= len(in.file) + len(",  ") // Room to name it.
	}
	for _, in := range instructions {
		text := in.text
		if held, edited := s.Held[in.file]; edited && !held.equal(in.sums) {
			text = "The next file has been edited. This text replaces what you have of it.\n\n" + text
		}
		if size := len(text) + len("\n\n"); size <= limit {
			parts, limit = append(parts, text), limit-size
		} else {
			toRead = append(toRead, s.machine.Platform.Native(in.file))
		}
		s.send(in.file, in.sums, via)
	}
	if len(toRead) > 0 {
		parts = slices.Insert(parts, 0, "Read these files of instructions, which are too long to show here: "+strings.Join(toRead, ", "))
	}
	return strings.Join(parts, "\n\n")
}

// deliverStart returns what the model lacks of the start's instructions, for an event that
// comes before the model's next request.
func (s *session) deliverStart(via string, limit int) (string, error) {
	lacking, err := s.needs(nil, s.wasSent)
	text := s.deliver(lacking, via, limit)
	s.replied()
	return introduced(text), err
}

// introduced says what a text of instructions is, unless it is empty.
func introduced(text string) string {
	if text == "" {
		return ""
	}
	return "These instructions apply to your work in this repository. Follow them.\n\n" + text
}
