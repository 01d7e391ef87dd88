// Package settings adds hooks to an agent's JSON settings, and takes them out again.
//
// It only ever inserts and removes runs of bytes, so comments, order, spacing and line
// ends stay as the user saved them. Removing undoes adding byte for byte, whatever else
// has been edited in between. The settings have the shape that Claude Code, Codex and
// Gemini CLI share:
//
//	{"hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}}
package settings

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Hook is one command for one event.
type Hook struct {
	Event, Matcher string
	Handler        Handler
}

// Handler is what an agent runs. Each agent knows only some of the keys.
type Handler struct {
	Name         string   `json:"name,omitempty"`
	Type         string   `json:"type"`
	Command      string   `json:"command"`
	Args         []string `json:"args,omitempty"` // With these, Command is a program and no shell is used.
	Timeout      int      `json:"timeout,omitempty"`
	ContextLimit *int     `json:"additionalContextLimit,omitempty"`
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// Undo is what [Remove] cannot tell from the settings themselves. It holds none of their values.
type Undo struct {
	// Blank means that the file had no JSON value.
	Blank bool `json:"blank,omitempty"`
	// Empty has the white space inside each object or list that was there, but empty, by its JSON pointer.
	Empty map[string]string `json:"empty,omitempty"`
}

// Installed is a command found in the settings, with its place among its event's.
type Installed struct {
	Event          string
	Group, Handler int
	Command        string
	Args           []string
}

func (i Installed) path() []step {
	return []step{key("hooks"), key(i.Event), index(i.Group), key("hooks"), index(i.Handler)}
}

// Find returns the hooks whose command, with any arguments, ends in marker.
func Find(text, marker string) ([]Installed, error) {
	d, err := parse(text)
	if err != nil {
		return nil, err
	}
	return d.find(marker), nil
}

func (d *document) find(marker string) []Installed {
	var found []Installed
	for _, event := range items(d.at(key("hooks"))) {
		for g := range items(d.at(key("hooks"), key(event.name))) {
			for h := range items(d.at(key("hooks"), key(event.name), index(g), key("hooks"))) {
				hook := Installed{Event: event.name, Group: g, Handler: h}
				hook.Command = stringOf(d.at(append(hook.path(), key("command"))...))
				for i := range items(d.at(append(hook.path(), key("args"))...)) {
					hook.Args = append(hook.Args, stringOf(d.at(append(hook.path(), key("args"), index(i))...)))
				}
				if strings.HasSuffix(strings.Join(append([]string{hook.Command}, hook.Args...), " "), marker) {
					found = append(found, hook)
				}
			}
		}
	}
	return found
}

// Add appends each hook to its event, since Codex ties its trust in a hook to the hook's
// position. If the event has a command that ends in marker, only that is updated.
func Add(text, marker string, hooks []Hook, undo *Undo) (string, error) {
	d, err := parse(text)
	if err != nil {
		return "", err
	}
	if d.root == nil {
		undo.Blank = true
		d.replace(d.start(), d.start(), "{}"+d.newline())
	}
	for _, hook := range hooks {
		if err := d.add(hook, marker, undo); err != nil {
			return "", err
		}
	}
	return d.text, d.err
}

func (d *document) add(hook Hook, marker string, undo *Undo) error {
	for _, old := range d.find(marker) {
		if old.Event == hook.Event {
			if handler := d.at(old.path()...); !slices.Equal(old.Args, hook.Handler.Args) {
				d.replace(handler.StartOffset, handler.EndOffset, encode(hook.Handler, ""))
			} else if command := d.at(append(old.path(), key("command"))...); old.Command != hook.Handler.Command {
				d.replace(command.StartOffset, command.EndOffset, encode(hook.Handler.Command, ""))
			}
			return nil
		}
	}
	path := []step{key("hooks"), key(hook.Event)}
	for depth, empty := range []string{"{}", "{}", "[]"} {
		container := d.at(path[:depth]...)
		switch {
		case d.err != nil:
			return d.err
		case container == nil:
			d.append(d.at(path[:depth-1]...), encode(path[depth-1].name, "")+": "+empty)
		case container.Value.Kind() != hujson.Kind(empty[0]):
			return fmt.Errorf("the value at %q should have the form %s", pointer(path[:depth]), empty)
		case d.isEmpty(container):
			if undo.Empty == nil {
				undo.Empty = make(map[string]string)
			}
			undo.Empty[pointer(path[:depth])] = d.inside(container)
		}
	}
	d.append(d.at(path...), encode(group{hook.Matcher, []Handler{hook.Handler}}, d.indentUnit()))
	return d.err
}

// Remove takes out each hook whose command ends in marker, and whatever [Add] made to hold it.
func Remove(text, marker string, undo Undo) (string, error) {
	d, err := parse(text)
	if err != nil {
		return "", err
	}
	for _, hook := range slices.Backward(d.find(marker)) {
		path := hook.path()
		d.remove(path)
		if path = path[:len(path)-1]; d.isEmpty(d.at(path...)) {
			path = path[:len(path)-1]
			d.remove(path) // The group, whose matcher is of no use alone.
			d.prune(path[:len(path)-1], undo)
		}
	}
	return d.text, d.err
}

// prune removes the container at path if it is empty, and likewise those around it. One
// that was there before gets its old spacing back.
func (d *document) prune(path []step, undo Undo) {
	container := d.at(path...)
	if !d.isEmpty(container) {
		return
	}
	switch spacing, wasThere := undo.Empty[pointer(path)]; {
	case len(path) == 0 && undo.Blank:
		rest := strings.TrimPrefix(d.text[container.EndOffset:], d.newline())
		d.replace(container.StartOffset, len(d.text)-len(rest), "")
	case len(path) == 0 || wasThere:
		d.replace(container.StartOffset+1, container.EndOffset-1, spacing)
	default:
		d.remove(path)
		d.prune(path[:len(path)-1], undo)
	}
}

// Dialect says what a file has beyond standard JSON.
type Dialect struct{ ByteOrderMark, Comments, TrailingCommas bool }

// DialectOf returns the dialect of settings that can be parsed.
func DialectOf(text string) Dialect {
	d, err := parse(text)
	if err != nil || d.root == nil {
		return Dialect{}
	}
	dialect := Dialect{ByteOrderMark: d.start() > 0}
	isComment := func(extra hujson.Extra) bool { return strings.TrimSpace(string(extra)) != "" }
	for v := range d.root.All() {
		dialect.Comments = dialect.Comments || isComment(v.BeforeExtra) || isComment(v.AfterExtra)
		if kind := v.Value.Kind(); kind == '{' || kind == '[' {
			last := v.StartOffset + 1
			if all := items(v); len(all) > 0 {
				last = all[len(all)-1].value.EndOffset
				dialect.TrailingCommas = dialect.TrailingCommas || d.commaAfter(all[len(all)-1]) >= 0
			}
			dialect.Comments = dialect.Comments || strings.Contains(d.text[last:v.EndOffset], "/")
		}
	}
	return dialect
}

// Literal returns the text of the value that some keys lead to, or "".
func Literal(text string, keys ...string) string {
	d, err := parse(text)
	if err != nil {
		return ""
	}
	var path []step
	for _, name := range keys {
		path = append(path, key(name))
	}
	if v := d.at(path...); v != nil {
		return text[v.StartOffset:v.EndOffset]
	}
	return ""
}

func encode[T string | group | Handler](value T, indent string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // Both types always encode.
	return strings.TrimSuffix(text.String(), "\n")
}
