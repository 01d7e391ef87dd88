package randomrepo

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
)

func (g *generator) writeSettings() {
	g.maybeSettings(20, "managed/managed-settings.json", g.managedMembers()...)
	g.maybeSettings(35, g.config+"/settings.json", g.agentsMode()...)
	g.maybeSettings(35, g.repo+"/.claude/settings.json")
	g.maybeSettings(15, g.repo+"/.claude/settings.local.json")
	if g.start != g.repo {
		g.maybeSettings(25, g.start+"/.claude/settings.json")
	}
	if g.chance(8) {
		g.header = append(g.header, "flag --setting-sources "+pick(g, "user", "project", "user,project", "project,local"))
	}
	if g.chance(25) {
		g.approveExternalImports()
	}
	if g.chance(30) {
		g.writeMemory()
	}
}

// maybeSettings writes a settings file by chance, or for certain if given members for it.
func (g *generator) maybeSettings(percent int, file string, members ...string) {
	if len(members) == 0 && !g.chance(percent) {
		return
	}
	if g.chance(50) {
		members = append(members, member("claudeMdExcludes", []string{g.respell(g.exclude()), g.respell(g.exclude())}))
	}
	if g.chance(35) && !within("managed", file) {
		members = append(members, deny(g.respell(g.denyPattern()), ".env"))
	}
	if g.chance(8) {
		members = append(members, member("autoMemoryEnabled", g.chance(30)))
	}
	g.write(file, "{"+strings.Join(members, ", ")+"}\n")
}

func (g *generator) managedMembers() []string {
	var members []string
	if g.chance(8) {
		members = append(members, member("claudeMd", "Follow the security policy."))
	}
	if g.chance(5) {
		// Managed settings always apply, so this read is sure to fail.
		target := g.targets[0]
		members = append(members, deny(g.fromRoot(strings.NewReplacer("[", "?", "]", "?").Replace(target))))
		g.header = append(g.header, "refused "+relative(g.start, target))
	}
	return members
}

func (g *generator) agentsMode() []string {
	if !g.chance(30) {
		return nil
	}
	mode := pick(g, "claude-md-and-agents-md", "claude-md-and-agents-md", "claude-md-and-agents-md",
		"claude-md-or-agents-md", "claude-md", "managed-only")
	return []string{fmt.Sprintf(`"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": %q}}}`, mode)}
}

func (g *generator) exclude() string {
	file := g.someDocument().path
	folder, name := path.Split(file)
	parent := path.Base(folder)
	return pick(g, "$ROOT/"+file, "**/"+parent+"/"+name, "**/"+parent+"/**", "**/"+name, name, "**/node_modules/**")
}

// denyPattern matches documents only, so it never decides whether a target can be read.
func (g *generator) denyPattern() string {
	file := g.someDocument().path
	return pick(g, g.fromRoot(file), "./"+relative(g.start, file), "/"+relative(g.start, file),
		"**/"+path.Base(file), path.Base(file), "docs/**", "secrets/**")
}

func deny(patterns ...string) string {
	var rules []string
	for _, pattern := range patterns {
		rules = append(rules, "Read("+pattern+")")
	}
	return `"permissions": {` + member("deny", rules) + "}"
}

// member returns one key and value of a JSON object.
func member[T string | bool | []string](key string, value T) string {
	encoded, _ := json.Marshal(value) // These types always encode.
	return fmt.Sprintf("%q: %s", key, encoded)
}

// project is the folder under which Claude Code files approvals and auto memory.
func (g *generator) project() string {
	if g.git {
		return g.repo
	}
	return g.start
}

func (g *generator) approveExternalImports() {
	file := strings.TrimSuffix(g.config, "/.claude") + "/.claude.json"
	g.write(file, fmt.Sprintf(`{"projects": {"$ROOT/%s": {"hasClaudeMdExternalIncludesApproved": true}}}`+"\n", g.project()))
}

func (g *generator) writeMemory() {
	entries := []string{"# Memory", "", pick(g, "> A quoted note.", "<!-- A comment. -->", "See @topic.md", "Café ☕")}
	// The larger counts pass the limit on lines, and with long entries the limit on size.
	words := strings.Repeat(" and more", pick(g, 0, 0, 16))
	for i := range pick(g, 1, 3, 8, 190, 230) {
		entries = append(entries, fmt.Sprintf("- [Topic %d](topic-%d.md): a fact%s", i, i, words))
	}
	slug := "$SLUG-" + strings.ReplaceAll(g.project(), "/", "-")
	g.write(path.Join(g.config, "projects", slug, "memory/MEMORY.md"), lines(entries...))
}
