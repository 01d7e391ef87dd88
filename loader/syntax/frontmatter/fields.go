package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// Fields returns the keys of a file's frontmatter with their values as text. A
// list's items are joined with commas. It serves files that are not instructions,
// such as skills, whose reading by Claude Code is only approximated.
func Fields(text string) map[string]string {
	h, _, _ := cutHeader(text)
	if h.tooLong() {
		return nil
	}
	root := parse(h.text)
	if root == nil || root.Kind != yaml.MappingNode {
		return nil
	}
	fields := make(map[string]string)
	for i := 0; i+1 < len(root.Content); i += 2 {
		value := root.Content[i+1]
		items := []string{value.Value}
		if value.Kind == yaml.SequenceNode {
			items = nil
			for _, item := range value.Content {
				items = append(items, item.Value)
			}
		}
		fields[root.Content[i].Value] = strings.TrimSpace(restorePlaceholders(strings.Join(items, ", ")))
	}
	return fields
}
