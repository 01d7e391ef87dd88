package randomrepo

import (
	"path"
	"slices"
)

// A document is a Markdown file that may load.
type document struct {
	path string
	// base is set for a rule: the folder that its patterns are relative to.
	base string
}

func (g *generator) choosePlaces() {
	g.repo = pick(g, "repo", "repo", "work/team/repo", "home/code/repo")
	g.start = path.Join(g.repo, pick(g, ".", ".", ".", "server", "packages/web"))
	g.git = g.chance(70)
	g.header = append(g.header, "cwd "+g.start)

	g.config = "home/.claude"
	if g.chance(8) {
		g.config = "config"
		g.header = append(g.header, "env CLAUDE_CONFIG_DIR=$ROOT/config")
	}
}

func (g *generator) chooseTargets() {
	for count := g.between(2, 3); len(g.targets) < count; {
		top := g.start
		if g.chance(8) {
			top = g.repo
		}
		folder := pick(g, ".", "src", "src", "src/api", "src/api/v1", "lib", "tests", "app/[id]", ".github/workflows")
		name := pick(g, "index.ts", "users.ts", "users.test.ts", "App.tsx", "main.go", "util.py", "ci.yml", "Makefile")
		if target := path.Join(top, folder, name); !slices.Contains(g.targets, target) {
			g.targets = append(g.targets, target)
			g.write(target, "code\n")
			g.header = append(g.header, "read "+relative(g.start, target))
		}
	}
}

func (g *generator) chooseDocuments() {
	g.maybe(25, "managed/CLAUDE.md")
	g.maybeRules(15, "managed/.claude/rules", g.start)
	g.maybe(55, g.config+"/CLAUDE.md")
	g.maybeRules(35, g.config+"/rules", g.start)

	// One CLAUDE.md turns AGENTS.md off by default, so some repositories must have none.
	names := pick(g, []string{"CLAUDE.md"}, []string{"CLAUDE.md"}, []string{"AGENTS.md"}, []string{"CLAUDE.md", "AGENTS.md"})
	for _, folder := range g.folders() {
		percent := 35
		if folder == g.repo || folder == g.start {
			percent = 80
		}
		for _, name := range names {
			g.maybe(percent, folder+"/"+name)
			g.maybe(percent/4, folder+"/.claude/"+name)
		}
		g.maybe(percent/5, folder+"/CLAUDE.local.md")
		g.maybeRules(percent, folder+"/.claude/rules", folder)
	}

	// These load only when something imports them or links to them.
	for range g.between(2, 5) {
		folder := pick(g, g.repo, g.repo+"/docs", g.start, g.start+"/docs", g.start+"/docs", g.config, "outside")
		g.add(document{path: folder + "/" + pick(g, "README.md", "style.md", "setup.md", "git-flow.md", "api_notes.md")})
	}
}

// folders lists the start folder, the targets' folders and all above them, but not the home folder.
func (g *generator) folders() []string {
	var folders []string
	for _, file := range append([]string{g.start + "/file"}, g.targets...) {
		for folder := path.Dir(file); folder != "." && folder != "home"; folder = path.Dir(folder) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (g *generator) maybe(percent int, file string) {
	if g.chance(percent) {
		g.add(document{path: file})
	}
}

func (g *generator) maybeRules(percent int, folder, base string) {
	if !g.chance(percent) {
		return
	}
	for range g.between(1, 4) {
		name := pick(g, "api.md", "style.md", "testing.md", "10-security.md", "2-git.md", "README.md",
			"frontend/react.md", "frontend/css.md", "backend/db/sql.md", "cursor.mdc")
		g.add(document{path: folder + "/" + name, base: base})
	}
}

func (g *generator) add(d document) {
	if !slices.ContainsFunc(g.documents, func(other document) bool { return other.path == d.path }) {
		g.documents = append(g.documents, d)
	}
}

// someDocument returns a document outside the managed folder. Claude Code sees that folder
// under another path, so nothing may import from it or link into it.
func (g *generator) someDocument() document {
	for {
		if d := pick(g, g.documents...); !within("managed", d.path) {
			return d
		}
	}
}

func (g *generator) addLinks() {
	folder := pick(g, g.start, g.repo, pick(g, g.folders()...))
	if g.chance(35) {
		g.link(folder+"/CLAUDE.md", folder+"/AGENTS.md")
		g.link(folder+"/AGENTS.md", folder+"/CLAUDE.md")
	}
	rules := pick(g, folder+"/.claude/rules", g.config+"/rules")
	if g.chance(20) {
		g.link(rules+"/linked.md", g.someMarkdown())
	}
	if g.chance(15) {
		shared := pick(g, g.start, g.repo, "outside") + "/shared-rules"
		for _, name := range []string{"/a.md", "/b.md"} {
			g.writeDocument(document{path: shared + name, base: folder})
		}
		g.link(rules+"/shared", shared)
	}
	if g.chance(15) {
		g.moveBehindLink(g.someMarkdown(), pick(g, g.start, "outside")+"/dotfiles/moved.md")
	}
	if g.chance(8) {
		g.moveBehindLink(g.start+"/.claude", g.start+"/.agents")
	}
}

func (g *generator) someMarkdown() string {
	for {
		if file := g.someDocument().path; path.Ext(file) == ".md" {
			return file
		}
	}
}

// link makes name a link to destination, if that exists and name is free.
func (g *generator) link(name, destination string) {
	if g.written(destination) && !g.written(name) {
		g.shell("mkdir -p {}", path.Dir(name))
		g.shell("ln -s {} {}", relative(path.Dir(name), destination), name)
	}
}

// moveBehindLink moves a file or folder, if it exists, and leaves a link in its place.
func (g *generator) moveBehindLink(name, destination string) {
	if g.written(name) {
		g.shell("mkdir -p {}", path.Dir(destination))
		g.shell("mv {} {}", name, destination)
		g.shell("ln -s {} {}", relative(path.Dir(name), destination), name)
	}
}

func (g *generator) commit() {
	if g.git {
		g.write(g.repo+"/.gitignore", lines("CLAUDE.local.md", "settings.local.json"))
		g.shell("cd {}", g.repo)
		g.shell("git init -q -b main")
		g.shell("git add -A")
		g.shell("git commit -q -m start")
	}
}
