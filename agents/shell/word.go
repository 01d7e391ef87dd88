package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"claudemdfs/loader/source"
)

// unknown stands in a word for a part whose value cannot be known. No path holds it.
const unknown = "\x00"

// maxFields bounds the words that braces expand to.
const maxFields = 256

// fields returns the values of an argument, after brace expansion.
func (s *scope) fields(word *syntax.Word) []string {
	split := &syntax.Word{Parts: word.Parts}
	if word.End().Offset()-word.Pos().Offset() <= source.MaxPath {
		syntax.SplitBraces(split)
	}
	return s.expand(split.Parts)
}

func (s *scope) expand(parts []syntax.WordPart) []string {
	values := []string{""}
	for i, part := range parts {
		var endings []string
		if braces, ok := part.(*syntax.BraceExp); ok && !braces.Sequence {
			for _, alternative := range braces.Elems {
				endings = append(endings, s.expand(alternative.Parts)...)
			}
		} else {
			endings = []string{s.unquotedPart(part, i == 0)}
		}
		if len(values)*len(endings) > maxFields || i > source.MaxPath {
			return []string{unknown}
		}
		var longer []string
		for _, value := range values {
			for _, ending := range endings {
				longer = append(longer, value+ending)
			}
		}
		values = longer
	}
	return values
}

// literal returns the value of a word in which braces mean nothing.
func (s *scope) literal(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return s.expand(word.Parts)[0]
}

func (s *scope) unquotedPart(part syntax.WordPart, first bool) string {
	switch part := part.(type) {
	case *syntax.Lit:
		text := unescape(part.Value, "", "*?")
		if rest, tilde := strings.CutPrefix(part.Value, "~"); tilde && first {
			if rest != "" && rest[0] != '/' {
				return unknown // Another user's home.
			}
			return s.variable("HOME") + text[1:]
		}
		return text
	case *syntax.SglQuoted:
		if part.Dollar && strings.Contains(part.Value, `\`) {
			return unknown
		}
		return part.Value
	case *syntax.DblQuoted:
		var text strings.Builder
		for _, inner := range part.Parts {
			if lit, ok := inner.(*syntax.Lit); ok {
				text.WriteString(unescape(lit.Value, "$`\"\\", ""))
			} else {
				text.WriteString(s.expansion(inner))
			}
		}
		return text.String()
	}
	if value := s.expansion(part); !strings.ContainsAny(value, " \t\n*?") {
		return value
	}
	return unknown // The shell would split it, or match it against files.
}

// unescape removes each backslash before one of escapable, or before anything if that
// is "". A wildcard that is not escaped becomes unknown. Brackets are taken as written,
// as the shell takes them when nothing matches: app/[id]/page.tsx is a common name.
func unescape(text, escapable, wildcards string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0):
			i++
			plain.WriteByte(text[i])
		case strings.IndexByte(wildcards, text[i]) >= 0:
			plain.WriteString(unknown)
		default:
			plain.WriteByte(text[i])
		}
	}
	return plain.String()
}

// expansion returns the value of a plain $NAME or ${NAME}. Any other is unknown.
func (s *scope) expansion(part syntax.WordPart) string {
	param, ok := part.(*syntax.ParamExp)
	if !ok || param.Param == nil {
		return unknown
	}
	length := int(param.End().Offset() - param.Pos().Offset())
	if name := param.Param.Value; length == len("$"+name) || length == len("${"+name+"}") {
		return s.variable(name)
	}
	return unknown
}

func (s *scope) variable(name string) string {
	if name == "PWD" && s.dir != "" {
		return s.dir
	}
	if value, known := s.variables[name]; known {
		return value
	}
	return unknown
}

func (s *scope) assign(assign *syntax.Assign) {
	switch {
	case assign.Name == nil || assign.Naked:
	case assign.Append || assign.Index != nil || assign.Array != nil:
		s.set(assign.Name.Value, unknown)
	default:
		s.set(assign.Name.Value, s.literal(assign.Value))
	}
}

func (s *scope) set(name, value string) {
	const maxVariables = 100 // Each subshell copies them.
	if delete(s.variables, name); len(value) <= source.MaxPath && len(s.variables) < maxVariables {
		s.variables[name] = value
	}
}

// hereDocument returns the text of a here-document, with its expansions unknown.
func hereDocument(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	var text strings.Builder
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			text.WriteString(lit.Value)
		} else {
			text.WriteString("$(:)") // It stays unknown if the text is parsed as a script.
		}
	}
	return text.String()
}
