//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
)

// size is how much a repository holds. Its files include the instruction files.
type size struct {
	name         string
	files, rules int
	// The bytes of the root CLAUDE.md, and the fewest of a rule.
	rootBytes, ruleBytes int
	commits              int // On the history branch.
	// dead is how many more rules match no file, and how many excludes do not either.
	dead int
}

var (
	usual = size{name: "usual", files: 3_000, rules: 100, rootBytes: 10_500, ruleBytes: 400, commits: 5_000}
	large = size{name: "large", files: 20_000, rules: 100, rootBytes: 10_500, ruleBytes: 400}
	huge  = size{name: "huge", files: 200_000, rules: 1_000, rootBytes: 10_500, ruleBytes: 400}
	// heavy is like the heaviest public repository that is known: 260 KB at the start.
	heavy = size{name: "heavy", files: 18_000, rules: 80, rootBytes: 194_000, ruleBytes: 13_700, commits: 5_000}

	untidy     = size{name: "untidy", files: 3_000, rules: 100, rootBytes: 10_500, ruleBytes: 400, dead: 90}
	veryUntidy = size{name: "very-untidy", files: 30_000, rules: 100, rootBytes: 10_500, ruleBytes: 400, dead: 900}
)

const (
	filesPerFolder   = 10
	foldersPerNested = 10 // So 30, 200 and 2,000 folders have a CLAUDE.md.
	rulesPerUnscoped = 20 // Among those of usual, so that every size has one start prompt.
	probeFolder      = 290

	commitsPerInstructionEdit = 50
)

// shape is how folders nest and which globs the rules use.
type shape struct {
	// The parent of the nth folder is between these fractions of n.
	firstParent, lastParent float64
	anchored                float64 // The share of globs that start with a folder.
}

var shapes = map[string]shape{
	"wide": {0.05, 0.3, 0.6},
	"deep": {0.4, 0.7, 0.15},
}

type file struct{ path, text string }

// plan is the content of a repository.
type plan struct {
	files   []file
	change  []file   // What the change branch edits: a glob, a nested CLAUDE.md and an import.
	commits [][]file // What each commit of the history branch edits.
	extra   []string // The rules that usual does not have.
	// sources are the files that hold no instructions. The probe is one with a
	// nested CLAUDE.md and a rule. It is the same, and loads the same, at every
	// size once the extra rules are gone.
	sources []string
	probe   string
}

// generator draws each folder and file from a stream of its own, so that a larger
// repository has the folders and instructions of a smaller one, and more.
type generator struct {
	seed uint64
	shape
}

// The kinds of stream.
const (
	startStream = iota
	folderStream
	nestedStream
	ruleStream
	sourceStream // And one more for each further file in a folder.
)

func (g generator) stream(kind, index int) writer {
	return writer{rand.New(rand.NewPCG(g.seed, uint64(kind)<<32|uint64(index)))}
}

func (g generator) plan(s size) plan {
	var p plan
	folders := g.folders(s.files / filesPerFolder)
	g.addStart(&p, s)
	for i := foldersPerNested; i <= len(folders); i += foldersPerNested {
		g.addNested(&p, folders[i-1], i)
	}
	for i := range s.rules {
		g.addRule(&p, folders, i, s.ruleBytes)
	}
	for i := range s.dead {
		p.files = append(p.files, file{fmt.Sprintf(".claude/rules/dead-%d.md", i), frontmatter(fmt.Sprintf("gone%d/**/*.ts", i)) + "Unused.\n"})
	}
	for i := 0; len(p.files) < s.files; i++ {
		folder, slot := i%len(folders), i/len(folders)
		w := g.stream(sourceStream+slot, folder)
		// Neighbours in the list of words, so that no two in a folder are equal.
		stem := nouns[(g.stream(folderStream, folder).IntN(len(nouns))+slot)%len(nouns)]
		name := path.Join(folders[folder], stem+w.suffix())
		p.files = append(p.files, file{name, "// " + name + "\n"})
		p.sources = append(p.sources, name)
	}
	p.probe = p.sources[probeFolder-1]
	g.addHistory(&p, s.commits)
	return p
}

// addHistory adds commits that edit a few source files each, and now and then an
// instruction file as well: in turn the root CLAUDE.md and any other.
func (g generator) addHistory(p *plan, commits int) {
	w := g.stream(startStream, 1)
	instructions := p.files[:len(p.files)-len(p.sources)]
	root := instructions[slices.IndexFunc(instructions, func(f file) bool { return f.path == "CLAUDE.md" })]
	for i := range commits {
		var files []file
		for range 1 + w.IntN(4) {
			files = append(files, file{w.pick(p.sources), fmt.Sprintf("// Version %d.\n", i)})
		}
		switch i % (2 * commitsPerInstructionEdit) {
		case 0:
			root = root.edited()
			files = append(files, root)
		case commitsPerInstructionEdit:
			if f := instructions[w.IntN(len(instructions))]; path.Ext(f.path) == ".md" {
				files = append(files, f.edited())
			}
		}
		p.commits = append(p.commits, files)
	}
}

// folders returns paths, parents first. The first is the root.
func (g generator) folders(count int) []string {
	folders, taken := []string{""}, map[string]bool{}
	for i := 1; i < count; i++ {
		w := g.stream(folderStream, i)
		parent := folders[int(float64(i)*(g.firstParent+w.Float64()*(g.lastParent-g.firstParent)))]
		name := path.Join(parent, w.pick(nouns))
		if taken[name] {
			name = fmt.Sprintf("%s%d", name, i)
		}
		taken[name] = true
		folders = append(folders, name)
	}
	return folders
}

func (g generator) addStart(p *plan, s size) {
	w := g.stream(startStream, 0)
	root := []string{w.document(s.rootBytes, true)}
	for _, name := range []string{"docs/style.md", "docs/testing.md", "docs/releases.md"} {
		root = append(root, "See @"+name+" as well.\n")
		p.files = append(p.files, file{name, w.document(3_000, w.IntN(2) == 0)})
	}
	p.change = append(p.change, p.files[0].edited())
	excludes := []string{`"**/third_party/**"`}
	for i := range s.dead {
		excludes = append(excludes, fmt.Sprintf(`"**/old%d/*.md"`, i))
	}
	p.files = append(p.files, file{"CLAUDE.md", strings.Join(root, "\n")},
		file{".gitignore", "node_modules/\n*.log\nCLAUDE.local.md\n"},
		file{".claude/settings.json", `{"claudeMdExcludes": [` + strings.Join(excludes, ", ") + "]}\n"})
}

func (g generator) addNested(p *plan, folder string, number int) {
	w := g.stream(nestedStream, number)
	nested := file{folder + "/CLAUDE.md", w.document(500+w.IntN(2_000), w.IntN(3) == 0)}
	if w.IntN(5) == 0 {
		nested.text += "\nThe design is in @NOTES.md\n"
		p.files = append(p.files, file{folder + "/NOTES.md", w.document(1_000, false)})
	}
	p.files = append(p.files, nested)
	if number == probeFolder {
		p.change = append(p.change, nested.edited())
	}
}

func (g generator) addRule(p *plan, folders []string, i, bytes int) {
	w := g.stream(ruleStream, i)
	name := fmt.Sprintf(".claude/rules/%s/%s-%d.md", w.pick(nouns[:8]), w.pick(nouns), i)
	if i < usual.rules {
		folders = folders[:usual.files/filesPerFolder]
	} else {
		p.extra = append(p.extra, name)
	}
	body := w.document(bytes+w.IntN(600), w.IntN(4) == 0)
	var globs []string
	switch {
	case i == 0:
		folder := folders[probeFolder-1]
		globs = []string{folder + "/**"}
		p.change = append(p.change, file{name, frontmatter(path.Dir(folder)+"/**") + body})
	case i >= usual.rules || i%rulesPerUnscoped != 1:
		for range 1 + w.IntN(2) {
			globs = append(globs, g.glob(w, folders))
		}
	}
	p.files = append(p.files, file{name, frontmatter(globs...) + body})
}

func (g generator) glob(w writer, folders []string) string {
	braces := "*.{" + w.pick(extensions[:4]) + "," + w.pick(extensions[4:]) + "}"
	if w.Float64() < g.anchored {
		return w.pick(folders[1:]) + w.pick([]string{"/**", "/**/*", "/**/*." + w.pick(extensions), "/**/" + braces, "/" + braces})
	}
	noun := w.pick(nouns)
	return w.pick([]string{"**/" + noun + "/**", "**/" + noun + "/" + braces, "**/" + noun + ".*",
		noun + "." + w.pick(extensions), "**/*" + w.suffix(), "*.test." + w.pick(extensions)})
}

func frontmatter(globs ...string) string {
	if len(globs) == 0 {
		return ""
	}
	return "---\npaths:\n  - \"" + strings.Join(globs, "\"\n  - \"") + "\"\n---\n"
}

func (f file) edited() file { return file{f.path, f.text + "\nAsk before you add a dependency.\n"} }
