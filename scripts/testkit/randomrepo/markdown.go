package randomrepo

import (
	"fmt"
	"path"
	"strings"
)

func (g *generator) writeDocuments() {
	for _, d := range g.documents {
		g.writeDocument(d)
	}
}

// writeDocument writes d as one of the editors in common use would save it.
func (g *generator) writeDocument(d document) {
	if g.chance(5) {
		g.write(d.path, pick(g, "", "\n", "<!-- Nothing yet. -->\n"))
		return
	}
	text := g.frontmatter(d) + g.body(d)
	if g.chance(12) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	} else if g.chance(10) {
		// txtar cannot hold a file without a final newline.
		g.shell(`printf %s "$(cat {})" > {}`, d.path, d.path)
	}
	if g.chance(5) {
		text = "\uFEFF" + text
	}
	g.write(d.path, text)
}

func (g *generator) body(d document) string {
	if g.chance(8) {
		// Equal texts matter: an AGENTS.md that copies another file is dropped.
		return pick(g, "Run the tests before you commit.\n", "Run the tests before you commit.\n", "@AGENTS.md\n")
	}
	blocks := []string{"# Text of " + d.path}
	for range g.between(0, 4) {
		switch {
		case g.chance(45):
			blocks = append(blocks, g.importBlock(d))
		case g.chance(35):
			blocks = append(blocks, g.comment(d))
		default:
			blocks = append(blocks, g.prose())
		}
	}
	return strings.Join(blocks, pick(g, "\n\n", "\n\n", "\n\n", "\n")) + pick(g, "\n", "\n", "\n\n")
}

func (g *generator) prose() string {
	return pick(g,
		"Keep functions short, and name them for what they return.",
		"## Commands\n\n- `make test` runs the tests\n- `make lint` checks style",
		"1. Branch\n2. Commit\n   - one subject each\n3. Push",
		"```sh\nnpm install @types/node\n```",
		"| Tool | Use |\n|---|---|\n| go | build |",
		"Write to help@example.com, or ask @maintainers.",
		"> **Note:** café, naïve and 日本語 are fine. 🚀",
		"A line that ends in two spaces.  \nThe next line.",
		"---",
		"<details>\n<summary>More</summary>\n\nFolded text.\n\n</details>",
		"<important>Return a `Result<T>`.</important>",
	)
}

func (g *generator) comment(d document) string {
	return pick(g,
		"<!-- For maintainers only. -->",
		"<!--\nSeveral lines,\n\nwith a gap.\n-->",
		"<!-- Before. --> Text after a comment.",
		"Text before <!-- an inline comment --> and after.",
		"- An item\n  <!-- in a list -->\n- Another",
		"```html\n<!-- in code -->\n```",
		"<!-- "+g.mention(d)+" -->",
	)
}

// importBlock returns a block with mentions in it. Some of the forms import nothing.
func (g *generator) importBlock(d document) string {
	block := pick(g,
		"{}", "{}", "{}\n{}",
		"See {} for more.", "Follow {} and {}", "Read {}.", "Background ({})", "**{}**", "{}#usage",
		"- {}\n- {}", "* Style: {}\n  * Details: {}", "1. First {}\n\n2. Then {}",
		"> {}", "## Also {}", "| Topic | File |\n|---|---|\n| Style | {} |",
		"Not this: `{}`", "```\n{}\n```", "    {}",
	)
	for strings.Contains(block, "{}") {
		block = strings.Replace(block, "{}", g.respell(g.mention(d)), 1)
	}
	return block
}

// mention names another document, or d itself. Chains, cycles and shared imports come by chance.
func (g *generator) mention(d document) string {
	if g.chance(10) {
		return pick(g, "@missing.md", "@docs/missing.md", "@docs", "@~/missing.md")
	}
	file := g.someDocument().path
	if g.chance(50) {
		// The last documents are those that load in no other way.
		file = pick(g, g.documents[max(0, len(g.documents)-4):]...).path
	}
	switch {
	case within("managed", file):
		return "@missing.md"
	case within("home", file) && g.chance(40):
		return "@~/" + relative("home", file)
	case within("managed", d.path) || g.chance(8):
		return "@$ROOT/" + file
	}
	return pick(g, "@", "@", "@./") + relative(path.Dir(d.path), file)
}

func (g *generator) frontmatter(d document) string {
	var fields []string
	if g.chance(20) {
		fields = append(fields, pick(g, "description: House style", "description: Use when: editing code",
			"tags: [style, tests]", "alwaysApply: true", `globs: "*.ts"`, "# Reviewed each quarter"))
	}
	if d.base != "" && g.chance(65) {
		fields = append(fields, g.pathsField(d.base))
	}
	if len(fields) == 0 {
		return ""
	}
	g.rand.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	return lines("---", strings.Join(fields, "\n"), "---") + pick(g, "", "\n")
}

func (g *generator) pathsField(base string) string {
	quote := pick(g, `"`, `"`, "'", "")
	var bare, quoted []string
	for range g.between(1, 3) {
		pattern := g.pattern(base)
		bare, quoted = append(bare, pattern), append(quoted, quote+pattern+quote)
	}
	item := pick(g, "\n  - ", "\n  - ", "\n- ")
	list := "paths:" + item + strings.Join(quoted, item)
	return pick(g, list, list,
		"paths: ["+strings.Join(quoted, ", ")+"]",
		"paths: "+quote+strings.Join(bare, pick(g, ", ", ","))+quote,
	)
}

// pattern returns a glob that is modelled on a target, and so often matches one.
func (g *generator) pattern(base string) string {
	target := pick(g, g.targets...)
	if !within(base, target) || g.chance(15) {
		return pick(g, "**/*", "**", "docs/**", "*.rs", "src/**/*.{ts,tsx}", "./src/**", "!**/*.test.ts")
	}
	file := relative(base, target)
	folder, name := path.Split(file)
	top, _, _ := strings.Cut(file, "/")
	like := name
	if extension := path.Ext(name); extension != "" {
		like = pick(g, "*"+extension, "*"+extension, fmt.Sprintf("*.{%s,js}", extension[1:]))
	}
	return pick(g, file, name, like, "**/"+like, folder+like, folder+"**/"+like, folder+"*", top+"/**", top+"/", "/"+file)
}
