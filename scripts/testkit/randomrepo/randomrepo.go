// Package randomrepo makes random everyday repositories, as cases without wanted views.
//
// A seed gives the same case on every machine. The cases hold what people write on purpose
// or by common mistake, and stay clear of the places where claudemdfs differs from Claude
// Code by design: every link to a file leads to a .md file, and every target is text.
package randomrepo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"claudemdfs/scripts/testkit/casefile"
)

// Generate returns the Linux case of a seed.
func Generate(seed uint64) *casefile.Case { return GenerateFor(casefile.Linux, seed) }

// GenerateFor returns the case of a seed on a machine. A Windows case has no links, and
// writes some of its paths in other letter case or with backslashes.
func GenerateFor(machine casefile.Machine, seed uint64) *casefile.Case {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 0)), windows: machine == casefile.Windows}
	g.header = []string{fmt.Sprintf("# The random repository of seed %d.", seed)}

	// Every path is chosen before any text, so that imports and patterns can name real files.
	g.choosePlaces()
	g.chooseTargets()
	g.chooseDocuments()
	g.writeDocuments()
	g.writeSettings()
	if !g.windows {
		g.addLinks()
	}
	g.commit()

	c, err := casefile.Parse(g.archive())
	if err != nil {
		panic(fmt.Sprintf("randomrepo: seed %d gave a malformed case: %v", seed, err))
	}
	c.Machine = machine
	return c
}

// generator holds a case in the making. Its paths are relative to the case's root.
type generator struct {
	rand    *rand.Rand
	windows bool

	repo, start, config string
	git                 bool
	targets             []string
	documents           []document

	header []string // the case's directives
	files  []txtar.File
	setup  []string // the lines of setup.sh
}

func (g *generator) archive() []byte {
	files := g.files
	if len(g.setup) > 0 {
		files = append(files, txtar.File{Name: "setup.sh", Data: []byte(lines(g.setup...))})
	}
	return txtar.Format(&txtar.Archive{Comment: []byte(lines(g.header...)), Files: files})
}

func (g *generator) write(path, text string) {
	g.files = append(g.files, txtar.File{Name: path, Data: []byte(text)})
}

// written reports whether path is a file of the case, or a folder that holds one.
func (g *generator) written(path string) bool {
	return slices.ContainsFunc(g.files, func(f txtar.File) bool { return within(path, f.Name) })
}

// shell adds a command to setup.sh, with each {} replaced by a path in quotes.
func (g *generator) shell(format string, paths ...string) {
	for _, path := range paths {
		format = strings.Replace(format, "{}", "'"+path+"'", 1)
	}
	g.setup = append(g.setup, format)
}

func (g *generator) chance(percent int) bool {
	return g.rand.IntN(100) < percent
}

// respell sometimes returns a path as it may be typed on Windows, where letter case and the
// kind of slash make no difference to the disk.
func (g *generator) respell(path string) string {
	if !g.windows || !g.chance(30) {
		return path
	}
	backslashed := strings.ReplaceAll(path, "/", `\`)
	return pick(g, backslashed, strings.Replace(backslashed, "$ROOT", `C:\case`, 1), strings.Replace(path, "$ROOT", pick(g, "c:/case", "/c/case"), 1),
		strings.NewReplacer("docs", "Docs", "src", "SRC", "CLAUDE", "claude", "style", "Style").Replace(path))
}

// fromRoot returns a deny rule's pattern for a path from the case's root.
func (g *generator) fromRoot(path string) string {
	if g.windows {
		return pick(g, "//c/case/", "$ROOT/") + path
	}
	return "/$ROOT/" + path
}

// between returns a number from low to high, both included.
func (g *generator) between(low, high int) int {
	return low + g.rand.IntN(high-low+1)
}

// pick returns one of the choices. Repeating a choice makes it likelier.
func pick[T any](g *generator, choices ...T) T {
	return choices[g.rand.IntN(len(choices))]
}

func lines(each ...string) string {
	return strings.Join(each, "\n") + "\n"
}

// within reports whether path is folder or lies below it.
func within(folder, path string) bool {
	return strings.HasPrefix(path+"/", folder+"/")
}

// relative spells path as seen from folder. Unlike filepath.Rel, it always ends
// in the path's own name.
func relative(folder, path string) string {
	from, to := strings.Split(folder, "/"), strings.Split(path, "/")
	for len(from) > 0 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	return strings.Repeat("../", len(from)) + strings.Join(to, "/")
}
