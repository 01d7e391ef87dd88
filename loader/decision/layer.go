package decision

import (
	"fmt"
	"strings"
)

// Layer is whose instructions or settings a file holds. The zero Layer is none.
type Layer uint8

// The layers, in load order. Each needs a row in the table below.
const (
	Managed Layer = iota + 1
	User
	Project
	Local
	AutoMem
	TeamMem

	endOfLayers
)

// layers holds Claude Code's own words for each layer.
var layers = [endOfLayers]struct{ memoryType, label string }{
	Managed: {"Managed", "organization-managed policy instructions"},
	User:    {"User", "user's private global instructions for all projects"},
	Project: {"Project", "project instructions, checked into the codebase"},
	Local:   {"Local", "user's private project instructions, not checked in"},
	AutoMem: {"AutoMem", "user's auto-memory, persists across conversations"},
	TeamMem: {"TeamMem", "shared team memory, synced across the organization"},
}

// Layers returns every layer, in load order.
func Layers() []Layer {
	var all []Layer
	for l := Layer(1); l < endOfLayers; l++ {
		all = append(all, l)
	}
	return all
}

// String returns the memory_type of Claude Code's InstructionsLoaded hook.
func (l Layer) String() string { return layers[l].memoryType }

// MarshalText makes a layer appear in JSON as its memory_type.
func (l Layer) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// Name returns the layer's name in the mount and on the command line.
func (l Layer) Name() string { return strings.ToLower(l.String()) }

// Label returns how Claude Code describes the layer in the heading of a file.
func (l Layer) Label() string { return layers[l].label }

// InProject reports whether the layer's files are kept in the project's folders.
func (l Layer) InProject() bool { return l == Project || l == Local }

// ParseLayer is the inverse of [Layer.Name].
func ParseLayer(name string) (Layer, error) {
	var names []string
	for _, l := range Layers() {
		if l.Name() == name {
			return l, nil
		}
		names = append(names, l.Name())
	}
	last := len(names) - 1
	return 0, fmt.Errorf("unknown layer %q: use %s or %s", name, strings.Join(names[:last], ", "), names[last])
}
