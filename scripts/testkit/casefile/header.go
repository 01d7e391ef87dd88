package casefile

import (
	"fmt"
	"strings"
)

// header holds the directives above a case's first section, not yet expanded.
type header struct {
	cwd      string
	reads    []string
	refused  []string
	flags    []string
	env      []string
	registry []RegistryValue
}

func parseHeader(text string) (header, error) {
	h := header{cwd: "repo"}
	for i, line := range strings.Split(text, "\n") {
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if err := h.add(line); err != nil {
			return header{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return h, nil
}

func (h *header) add(line string) error {
	name, value, _ := strings.Cut(line, " ")
	if value == "" {
		return fmt.Errorf("directive %q needs a value", name)
	}
	switch name {
	case "cwd":
		h.cwd = value
	case "read":
		h.reads = append(h.reads, value)
	case "refused":
		h.refused = append(h.refused, value)
	case "env":
		if !strings.Contains(value, "=") {
			return fmt.Errorf("env %q is not NAME=value", value)
		}
		h.env = append(h.env, value)
	case "registry":
		fields := strings.SplitN(value, " ", 3)
		if len(fields) != 3 {
			return fmt.Errorf("registry %q is not KEY NAME TEXT", value)
		}
		h.registry = append(h.registry, RegistryValue{Key: fields[0], Name: fields[1], Text: fields[2]})
	case "flag":
		words, err := splitWords(value)
		if err != nil {
			return err
		}
		h.flags = append(h.flags, words...)
	default:
		return fmt.Errorf("unknown directive %q: use cwd, read, refused, flag, env or registry", name)
	}
	return nil
}

// splitWords splits text at the spaces outside single or double quotes, and drops the quotes.
func splitWords(text string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool // Tells the word "" from no word.
		quote  rune
	)
	for _, r := range text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || r != ' ':
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("unclosed %c in %q", quote, text)
	}
	return words, nil
}
