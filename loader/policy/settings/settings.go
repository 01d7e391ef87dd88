// Package settings parses Claude Code's settings files and .claude.json, for
// the keys that bear on instructions. It does no I/O and knows no precedence.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"claudemdfs/loader/decision"

	"golang.org/x/text/encoding/unicode"
)

// agentsPlugin is the built-in plugin that loads AGENTS.md.
const agentsPlugin = "agents-md@builtin"

// File is one settings file. A nil or empty field was not set.
type File struct {
	HasKeys bool // It has any key at all, known or not.

	ClaudeMd              *string
	ClaudeMdExcludes      []string
	Deny                  []string // permissions.deny
	AdditionalDirectories []string // permissions.additionalDirectories
	ManagedRulesOnly      *bool    // allowManagedPermissionRulesOnly
	Env                   map[string]string
	AutoMemoryEnabled     *bool
	AutoMemoryDirectory   *string
	OutputStyle           *string
	HasPolicyHelper       bool // Whether policyHelper is set.

	AgentsEnabled       *bool  // The AGENTS.md plugin's entry in enabledPlugins,
	InstructionFiles    string // its option of that name,
	ProjectInstructions string // and the option that came before that one.

	// WrongType lists the keys whose values are of the wrong type, and so unset.
	WrongType []decision.WrongType
}

// object is read key by key: a struct would match keys in any letter case.
type object map[string]json.RawMessage

// Parse reads a settings file. Any error is a [decision.InvalidJSON].
func Parse(data string) (*File, error) {
	top, err := parseObject(data)
	if err != nil {
		return nil, err
	}
	f := &File{HasKeys: len(top) > 0}
	field[string](f, top, "model", decision.String)
	f.ClaudeMd = field[*string](f, top, "claudeMd", decision.String)
	f.ClaudeMdExcludes = field[[]string](f, top, "claudeMdExcludes", decision.ListOfStrings)
	f.AutoMemoryEnabled = field[*bool](f, top, "autoMemoryEnabled", decision.Boolean)
	f.AutoMemoryDirectory = field[*string](f, top, "autoMemoryDirectory", decision.String)
	f.ManagedRulesOnly = field[*bool](f, top, "allowManagedPermissionRulesOnly", decision.Boolean)

	f.OutputStyle, _ = decode[*string](top["outputStyle"])
	f.HasPolicyHelper = top["policyHelper"] != nil && string(top["policyHelper"]) != "null"

	permissions := field[object](f, top, "permissions", decision.Object)
	f.AdditionalDirectories = field[[]string](f, permissions, "permissions.additionalDirectories", decision.ListOfStrings)
	for _, rule := range field[[]json.RawMessage](f, permissions, "permissions.deny", decision.List) {
		if text, ok := decode[string](rule); ok { // A malformed rule spoils nothing else.
			f.Deny = append(f.Deny, text)
		}
	}

	f.Env = variables(field[object](f, top, "env", decision.Object))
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
	enabled := field[object](f, top, "enabledPlugins", decision.Object)
	for _, value := range enabled {
		_, isSwitch := decode[bool](value)
		if _, isList := decode[[]string](value); !isSwitch && !isList {
			f.WrongType = append(f.WrongType, decision.WrongType{Key: "enabledPlugins", Want: decision.ObjectOfBooleans})
			break
		}
	}
	f.AgentsEnabled, _ = decode[*bool](enabled[agentsPlugin])

	configs := field[object](f, top, "pluginConfigs", decision.Object)
	for _, name := range slices.Sorted(maps.Keys(configs)) {
		config, isObject := decode[object](configs[name])
		if !isObject {
			f.WrongType = append(f.WrongType, decision.WrongType{Key: "pluginConfigs", Want: decision.ObjectOfObjects})
		}
		if options := field[object](f, config, "pluginConfigs."+name+".options", decision.Object); name == agentsPlugin {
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

// ParseState reads .claude.json for the project of a key. Any error is a [decision.InvalidJSON].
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
		return nil, decision.InvalidJSON{Line: 1, Mistake: decision.NotAnObject}
	}
	return top, nil
}

// describe names the slips that people make, and points at a trailing comma
// itself, not at the bracket after it.
func describe(text []byte, syntax *json.SyntaxError) decision.InvalidJSON {
	at := max(syntax.Offset-1, 0)
	before, rest := text[:at], string(text[at:])
	var invalid decision.InvalidJSON
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case endsTooSoon(text):
		invalid.Mistake = decision.EndsTooSoon
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		invalid.Mistake = decision.Comment
	case strings.HasPrefix(rest, "```"):
		invalid.Mistake = decision.MarkdownFence
	case strings.ContainsRune("'‘’“”", first):
		invalid.Mistake = decision.WrongQuotes
	case strings.ContainsRune("]}", first) && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		before, invalid.Mistake = before[:bytes.LastIndexByte(before, ',')], decision.TrailingComma
	default:
		invalid.Found = first
	}
	invalid.Line = 1 + bytes.Count(before, []byte("\n"))
	return invalid
}

// endsTooSoon reports whether text is only the start of a JSON value.
func endsTooSoon(text []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// value is the types that a key can have.
type value interface {
	string | *string | bool | *bool | []string | []json.RawMessage | object
}

// field returns the value of the last part of a dotted name, and notes in f if
// it has another type.
func field[T value](f *File, parent object, name string, want decision.JSONType) T {
	raw, set := parent[name[strings.LastIndexByte(name, '.')+1:]]
	v, ok := decode[T](raw)
	if set && !ok {
		f.WrongType = append(f.WrongType, decision.WrongType{Key: name, Want: want})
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
