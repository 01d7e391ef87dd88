// Package settings parses Claude Code's settings files and .claude.json, for
// the keys that bear on instructions. It does no I/O and knows no precedence.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// agentsPlugin is the built-in plugin that loads AGENTS.md.
const agentsPlugin = "agents-md@builtin"

// File is one settings file. A nil or empty field was not set.
type File struct {
	ClaudeMd              *string
	ClaudeMdExcludes      []string
	Deny                  []string // permissions.deny
	AdditionalDirectories []string // permissions.additionalDirectories
	ManagedRulesOnly      *bool    // allowManagedPermissionRulesOnly
	Env                   map[string]string
	AutoMemoryEnabled     *bool
	AutoMemoryDirectory   *string

	AgentsEnabled       *bool  // The AGENTS.md plugin's entry in enabledPlugins,
	InstructionFiles    string // its option of that name,
	ProjectInstructions string // and the option that came before that one.

	// WrongType lists the keys whose values are of the wrong type, and so unset.
	WrongType []Key
}

// Key is a key of a settings file.
type Key struct {
	Name string // Such as "permissions.deny".
	Want string // The type that it must have, in words.
}

// SyntaxError reports text that is not a JSON object.
type SyntaxError struct {
	Line   int
	Reason string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// object is read key by key: a struct would match keys in any letter case.
type object map[string]json.RawMessage

// Parse reads a settings file. Any error is a *SyntaxError.
func Parse(data string) (*File, error) {
	top, err := parseObject(data)
	if err != nil {
		return nil, err
	}
	f := new(File)
	field[string](f, top, "model", "a string")
	f.ClaudeMd = field[*string](f, top, "claudeMd", "a string")
	f.ClaudeMdExcludes = field[[]string](f, top, "claudeMdExcludes", "a list of strings")
	f.AutoMemoryEnabled = field[*bool](f, top, "autoMemoryEnabled", "true or false")
	f.AutoMemoryDirectory = field[*string](f, top, "autoMemoryDirectory", "a string")
	f.ManagedRulesOnly = field[*bool](f, top, "allowManagedPermissionRulesOnly", "true or false")

	permissions := field[object](f, top, "permissions", "an object")
	f.AdditionalDirectories = field[[]string](f, permissions, "permissions.additionalDirectories", "a list of strings")
	for _, rule := range field[[]json.RawMessage](f, permissions, "permissions.deny", "a list") {
		if text, ok := decode[string](rule); ok { // A malformed rule spoils nothing else.
			f.Deny = append(f.Deny, text)
		}
	}

	f.Env = variables(field[object](f, top, "env", "an object"))
	f.readPlugins(top)
	return f, nil
}

// variables reads an env block, in which 1 and true count as "1" and "true".
func variables(block object) map[string]string {
	env := make(map[string]string)
	for name, value := range block {
		text, ok := decode[string](value)
		if !ok {
			text = string(value)
		}
		env[name] = text
	}
	return env
}

// readPlugins reads the AGENTS.md plugin's entries. Another plugin's can be of
// the wrong type too.
func (f *File) readPlugins(top object) {
	enabled := field[object](f, top, "enabledPlugins", "an object")
	for _, value := range enabled {
		_, isSwitch := decode[bool](value)
		if _, isList := decode[[]string](value); !isSwitch && !isList {
			f.WrongType = append(f.WrongType, Key{"enabledPlugins", "an object of true or false values"})
			break
		}
	}
	f.AgentsEnabled, _ = decode[*bool](enabled[agentsPlugin])

	configs := field[object](f, top, "pluginConfigs", "an object")
	for _, name := range slices.Sorted(maps.Keys(configs)) {
		config, isObject := decode[object](configs[name])
		if !isObject {
			f.WrongType = append(f.WrongType, Key{"pluginConfigs", "an object of objects"})
		}
		if options := field[object](f, config, "pluginConfigs."+name+".options", "an object"); name == agentsPlugin {
			f.InstructionFiles, _ = decode[string](options["instructionFiles"])
			f.ProjectInstructions, _ = decode[string](options["projectInstructions"])
		}
	}
}

// State is what .claude.json holds for one project.
type State struct {
	ExternalApproved bool              // hasClaudeMdExternalIncludesApproved
	Trusted          bool              // hasTrustDialogAccepted
	Env              map[string]string // The same for every project.
}

// ParseState reads .claude.json for the project of a key. Any error is a *SyntaxError.
func ParseState(data, key string) (State, error) {
	top, err := parseObject(data)
	env, _ := decode[object](top["env"])
	projects, _ := decode[object](top["projects"])
	entry, _ := decode[object](projects[key])
	s := State{Env: variables(env)}
	s.ExternalApproved, _ = decode[bool](entry["hasClaudeMdExternalIncludesApproved"])
	s.Trusted, _ = decode[bool](entry["hasTrustDialogAccepted"])
	return s, err
}

// parseObject reads strict JSON. As in Claude Code 2.1.358, a blank file is an
// empty object, and UTF-16 is read only in the byte order that Windows saves.
func parseObject(data string) (object, error) {
	if strings.HasPrefix(data, "\xff\xfe") {
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(data)
	}
	text := []byte(strings.TrimPrefix(data, "\uFEFF"))
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	var top object
	err := json.Unmarshal(text, &top)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, describe(text, syntax)
	}
	if err != nil || top == nil {
		return nil, &SyntaxError{1, "not a JSON object"}
	}
	return top, nil
}

// describe names the slips that people make, and points at a trailing comma
// itself, not at the bracket after it.
func describe(text []byte, syntax *json.SyntaxError) *SyntaxError {
	at := max(syntax.Offset-1, 0)
	before, rest, reason := text[:at], string(text[at:]), syntax.Error()
	trimmed := bytes.TrimSpace(before)
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case !strings.HasPrefix(reason, "invalid character"): // The text ends too soon.
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		reason = "JSON allows no comments"
	case strings.HasPrefix(rest, "```"):
		reason = "JSON allows no Markdown fence around it"
	case strings.ContainsRune("'‘’“”", first):
		reason = "JSON takes only straight double quotes"
	case strings.ContainsRune("]}", first) && bytes.HasSuffix(trimmed, []byte(",")):
		before, reason = before[:bytes.LastIndexByte(before, ',')], "JSON allows no trailing comma"
	}
	return &SyntaxError{1 + bytes.Count(before, []byte("\n")), reason}
}

// value is the types that a key can have.
type value interface {
	string | *string | bool | *bool | []string | []json.RawMessage | object
}

// field returns the value of the last part of a dotted name, and notes in f if
// it has another type.
func field[T value](f *File, parent object, name, want string) T {
	raw, set := parent[name[strings.LastIndexByte(name, '.')+1:]]
	v, ok := decode[T](raw)
	if set && !ok {
		f.WrongType = append(f.WrongType, Key{name, want})
	}
	return v
}

// decode returns raw as a T, and whether it is one. Null is not.
func decode[T value](raw json.RawMessage) (T, bool) {
	var v, zero T
	if raw == nil || string(raw) == "null" || json.Unmarshal(raw, &v) != nil {
		return zero, false
	}
	return v, true
}
