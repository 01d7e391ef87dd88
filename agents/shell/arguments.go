package shell

import (
	"slices"
	"strings"
)

// arguments are a program's arguments, split as getopt_long would. Its methods take the
// names of an option as one string, such as "o output".
type arguments struct {
	options  map[string]string
	operands []string
}

// parseArgs splits args. withValue names the options that take a value. A letter that
// is followed by "?" takes one only within the same word, as in "sed -i.bak".
func parseArgs(args []string, withValue string) arguments {
	parsed := arguments{options: make(map[string]string)}
	valued := strings.Fields(withValue)
	next := func() (arg string) {
		if len(args) > 0 {
			arg, args = args[0], args[1:]
		}
		return arg
	}
	for len(args) > 0 {
		switch arg := next(); {
		case arg == "--":
			parsed.operands = append(parsed.operands, args...)
			return parsed
		case strings.HasPrefix(arg, "--"):
			name, value, attached := strings.Cut(arg[2:], "=")
			if !attached && slices.Contains(valued, name) {
				value = next()
			}
			parsed.options[name] = value
		case len(arg) > 1 && arg[0] == '-':
			for i := 1; i < len(arg); i++ {
				letter, value := arg[i:i+1], arg[i+1:]
				needsValue := slices.Contains(valued, letter)
				if needsValue && value == "" {
					value = next()
				}
				if parsed.options[letter] = value; needsValue || slices.Contains(valued, letter+"?") {
					break
				}
			}
		default:
			parsed.operands = append(parsed.operands, arg)
		}
	}
	return parsed
}

func (a arguments) has(names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool {
		_, given := a.options[name]
		return given
	})
}

func (a arguments) value(names string) string {
	for name := range strings.FieldsSeq(names) {
		if value, given := a.options[name]; given {
			return value
		}
	}
	return ""
}

// files returns the operands of a program whose first operand is a script or a pattern,
// unless one of the given options has supplied that.
func (a arguments) files(scriptOptions string) []string {
	if a.has(scriptOptions) || len(a.operands) == 0 {
		return a.operands
	}
	return a.operands[1:]
}
