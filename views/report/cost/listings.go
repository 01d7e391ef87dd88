package cost

import (
	"cmp"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
)

// Claude Code's limits on its list of skills and commands, in characters, as
// observed with the default context window.
const (
	maxSkillEntry = 1536
	// maxSkillList is what its own skills leave of the list's budget. Past that,
	// entries are listed by name alone.
	maxSkillList = 23_500
)

// maxListedFiles is our own bound on the files that are looked at.
const maxListedFiles = 5000

// listings is the bytes that the repository adds to the first request besides its
// instructions. It is an estimate: unlike a prompt, it is not checked against
// Claude Code byte for byte.
type listings struct {
	Skills      int `json:"skills_and_commands"`
	Agents      int `json:"agents"`
	OutputStyle int `json:"output_style"`
}

func (l listings) total() int { return l.Skills + l.Agents + l.OutputStyle }

// A definition is the file of a skill, command, agent or output style.
type definition struct {
	name   string // From its path.
	fields map[string]string
	body   string
}

// estimateListings reads the .claude folders from the start folder up to the
// repository's root.
func estimateListings(form *repo.Form, outputStyle string) (listings, error) {
	finder := definitionFinder{source: form.Source}
	var skills, commands, agents, styles []definition
	for dir := form.Dir; ; dir, _ = source.Split(dir) {
		in := func(name string) string { return source.Child(dir, loader.DotClaude+"/"+name) }
		skills = append(skills, finder.skills(in("skills"))...)
		commands = append(commands, finder.markdownFiles(in("commands"), "")...)
		agents = append(agents, finder.markdownFiles(in("agents"), "")...)
		if outputStyle != "" {
			styles = append(styles, finder.markdownFiles(in("output-styles"), "")...)
		}
		if dir == form.Root {
			break
		}
	}
	return listings{skillListBytes(append(skills, commands...)), agentListBytes(agents), styleBytes(styles, outputStyle)}, finder.err
}

func skillListBytes(skills []definition) int {
	bytes, characters := 0, 0
	for _, skill := range skills {
		// A skill with paths is listed only after a matching read.
		if skill.fields["disable-model-invocation"] == "true" || skill.fields["paths"] != "" {
			continue
		}
		firstLine, _, _ := strings.Cut(skill.body, "\n")
		description := cmp.Or(skill.fields["description"], strings.TrimLeft(firstLine, "# "))
		if when := skill.fields["when_to_use"]; when != "" {
			description += " - " + when
		}
		entry := "- " + skill.name + ": " + jstext.Prefix(description, maxSkillEntry) + "\n"
		if characters += jstext.Len(entry); characters > maxSkillList {
			entry = "- " + skill.name + "\n"
		}
		bytes += len(entry)
	}
	return bytes
}

func agentListBytes(agents []definition) int {
	bytes := 0
	for _, agent := range agents {
		if name, description := agent.fields["name"], agent.fields["description"]; name != "" && description != "" {
			bytes += len("- " + name + ": " + description + " (Tools: " + cmp.Or(agent.fields["tools"], "All tools") + ")\n")
		}
	}
	return bytes
}

func styleBytes(styles []definition, chosen string) int {
	for _, style := range styles {
		if cmp.Or(style.fields["name"], style.name) == chosen {
			return len("# Output Style: " + chosen + "\n" + style.body + "\n")
		}
	}
	return 0
}

// A definitionFinder reads definitions, and keeps the source's first failure in
// err. What cannot be read is left out, as it is by Claude Code.
type definitionFinder struct {
	source *source.Resolver
	looked int
	err    error
}

func (f *definitionFinder) note(err error) {
	if !source.IsRefusal(err) {
		f.err = cmp.Or(f.err, err)
	}
}

func (f *definitionFinder) entries(dir string) []source.Entry {
	at, err := f.source.Resolve(dir)
	f.note(err)
	if at.Kind != source.Dir || f.looked > maxListedFiles {
		return nil
	}
	entries, err := f.source.ReadDir(at.Path)
	f.note(err)
	f.looked += len(entries)
	return source.ByName(entries[:min(len(entries), maxListedFiles)])
}

func (f *definitionFinder) read(path, name string) []definition {
	raw, found, err := f.source.Load(path, loader.MaxFileSize)
	if f.note(err); !found || err != nil {
		return nil
	}
	text := jstext.Decode(raw)
	_, body, _ := frontmatter.Split(text)
	return []definition{{name, frontmatter.Fields(text), jstext.Trim(body)}}
}

// skills returns each NAME/SKILL.md directly in dir.
func (f *definitionFinder) skills(dir string) (found []definition) {
	for _, e := range f.entries(dir) {
		found = append(found, f.read(source.Child(dir, e.Name+"/SKILL.md"), e.Name)...)
	}
	return found
}

// markdownFiles returns the Markdown files at any depth, named like "folder:file".
func (f *definitionFinder) markdownFiles(dir, prefix string) (found []definition) {
	for _, e := range f.entries(dir) {
		if name, isMarkdown := strings.CutSuffix(e.Name, ".md"); isMarkdown {
			found = append(found, f.read(source.Child(dir, e.Name), prefix+name)...)
		} else if e.Kind == source.Dir {
			found = append(found, f.markdownFiles(source.Child(dir, e.Name), prefix+e.Name+":")...)
		}
	}
	return found
}
