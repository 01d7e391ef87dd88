package settings

import (
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	byteOrderMark = "\uFEFF"
	whiteSpace    = " \t\r\n"
)

// document is a text with its syntax tree. Each edit parses it again, so that offsets
// are always right and an edit that broke the text could never be saved.
type document struct {
	text string
	root *hujson.Value // Nil if the text has only white space and comments, or after an error.
	err  error
}

func parse(text string) (*document, error) {
	d := new(document)
	d.replace(0, 0, text)
	return d, d.err
}

// replace puts text in the place of a range of bytes.
func (d *document) replace(start, end int, text string) {
	d.text, d.root = d.text[:start]+text+d.text[end:], nil
	// Spaces stand in for the mark, which keeps the offsets. The parser wants a comment's line ended.
	padded := strings.Repeat(" ", d.start()) + strings.TrimSuffix(d.text[d.start():], "\n") + "\n"
	root, err := hujson.Parse([]byte(padded))
	if err == nil {
		d.root = &root
	} else if _, blankErr := hujson.Parse([]byte("0 " + padded)); blankErr != nil {
		d.err = errors.New("it is not JSON: " + strings.TrimPrefix(err.Error(), "hujson: "))
	}
}

// start returns the offset after any byte order mark.
func (d *document) start() int { return len(d.text) - len(strings.TrimPrefix(d.text, byteOrderMark)) }

func (d *document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt returns the indentation of the line that holds an offset.
func (d *document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentUnit returns one level of the text's indentation.
func (d *document) indentUnit() string {
	if members := items(d.root); len(members) > 0 && d.indentAt(members[0].start) != "" {
		return d.indentAt(members[0].start)
	}
	return "  "
}

// A step leads to a member of an object, or to an element of a list.
type step struct {
	name  string
	index int // -1 for a member.
}

func key(name string) step { return step{name, -1} }
func index(i int) step     { return step{index: i} }

// pointer returns the JSON pointer for a path of plain keys.
func pointer(path []step) string {
	var text strings.Builder
	for _, s := range path {
		text.WriteString("/" + s.name)
	}
	return text.String()
}

// item is a member or an element.
type item struct {
	name   string
	start  int    // Of a member's name.
	before string // The white space and comments in front of it.
	value  *hujson.Value
}

func items(container *hujson.Value) []item {
	if container == nil {
		return nil
	}
	var all []item
	switch v := container.Value.(type) {
	case *hujson.Object:
		for i := range v.Members {
			member := &v.Members[i]
			all = append(all, item{stringOf(&member.Name), member.Name.StartOffset, string(member.Name.BeforeExtra), &member.Value})
		}
	case *hujson.Array:
		for i := range v.Elements {
			all = append(all, item{"", v.Elements[i].StartOffset, string(v.Elements[i].BeforeExtra), &v.Elements[i]})
		}
	}
	return all
}

// position returns where a step leads in a container, or -1. Of two members with one
// name the last counts, as it does in the agents.
func (s step) position(container *hujson.Value) int {
	for i, it := range slices.Backward(items(container)) {
		if isList := container.Value.Kind() == '['; isList && i == s.index || !isList && s.index < 0 && it.name == s.name {
			return i
		}
	}
	return -1
}

// at returns the value at a path, or nil.
func (d *document) at(path ...step) *hujson.Value {
	v := d.root
	for _, s := range path {
		i := s.position(v)
		if i < 0 {
			return nil
		}
		v = items(v)[i].value
	}
	return v
}

func stringOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

func (d *document) inside(container *hujson.Value) string {
	return d.text[container.StartOffset+1 : container.EndOffset-1]
}

// isEmpty reports whether a container has neither items nor comments.
func (d *document) isEmpty(container *hujson.Value) bool {
	return container != nil && strings.Trim(d.inside(container), whiteSpace) == ""
}

// commaAfter returns the offset of the comma that follows an item, or -1.
func (d *document) commaAfter(it item) int {
	if at := it.value.EndOffset + len(it.value.AfterExtra); d.text[at] == ',' {
		return at
	}
	return -1
}

// append adds an item on a line of its own, after any comments at a container's end.
func (d *document) append(container *hujson.Value, text string) {
	outer := d.indentAt(container.StartOffset)
	text = strings.ReplaceAll("\n"+text, "\n", d.newline()+outer+d.indentUnit())
	closing := container.EndOffset - 1
	at := len(strings.TrimRight(d.text[:closing], whiteSpace))
	all := items(container)
	switch {
	case d.isEmpty(container):
		d.replace(at, closing, text+d.newline()+outer)
	case len(all) == 0:
		d.replace(at, at, text)
	case d.commaAfter(all[len(all)-1]) >= 0:
		d.replace(at, at, text+",")
	default:
		end := all[len(all)-1].value.EndOffset
		d.replace(end, at, ","+d.text[end:at]+text)
	}
}

// remove takes out the item at a path, with the white space before it and one comma.
func (d *document) remove(path []step) {
	container := d.at(path[:len(path)-1]...)
	i := path[len(path)-1].position(container)
	if i < 0 {
		return
	}
	all := items(container)
	start, end := len(strings.TrimRight(d.text[:all[i].start], whiteSpace)), all[i].value.EndOffset
	var kept string // Comments between the item and its comma.
	comma := d.commaAfter(all[i])
	if comma >= 0 {
		kept, end = d.text[end:comma], comma+1
	}
	// The line end before the item may be what ends a comment. It stays unless another follows.
	restOfLine, _, _ := strings.Cut(kept+d.text[end:], "\n")
	comments := strings.TrimRight(all[i].before, whiteSpace)
	if lastLine := comments[strings.LastIndexByte(comments, '\n')+1:]; strings.Contains(lastLine, "//") &&
		!strings.HasSuffix(lastLine, "*/") && strings.Trim(restOfLine, whiteSpace) != "" {
		start = all[i].start
	}
	if comma < 0 && i > 0 {
		before := d.commaAfter(all[i-1])
		kept, start = d.text[before+1:start], before
	}
	d.replace(start, end, kept)
}
