package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// differences returns an item for each deliberate difference from Claude Code
// that bears on this result.
func (p *page) differences() ([]string, error) {
	var items []string
	add := func(applies bool, text string) {
		if applies {
			items = append(items, bullet(text))
		}
	}
	files := p.result.Files()
	anyFile := func(is func(*loader.File) bool) bool { return slices.ContainsFunc(files, is) }
	decided := func(codes ...decision.Code) bool {
		return slices.ContainsFunc(p.decisions, func(d loader.Decision) bool { return slices.Contains(codes, d.Code()) })
	}
	add(!p.loader.Config().DiskOrder && orderMatters(files),
		"Rules load by name here; Claude Code takes the order of the disk"+p.view.diskOrder()+".")
	add(anyFile(func(f *loader.File) bool { return f.UnsafeLink }),
		"Claude Code follows any link, and would load the text that is withheld here.")
	add(anyFile(func(f *loader.File) bool { return f.Layer == decision.TeamMem }),
		"Team memory needs an account, so its place and form could not be checked against Claude Code.")
	add(decided(decision.CodeExcluded, decision.CodeDenied),
		"Only the settings that bear on instructions are validated. Claude Code ignores a whole settings file for a bad value of any key.")
	add(decided(decision.CodeUnsupportedExclude), "A pattern whose syntax claudemdfs does not support is reported, and not applied.")
	add(anyFile(func(f *loader.File) bool { return f.OnDemand && f.Cut() }), "The cut is that of the default model; another may differ.")
	add(len(p.targets) > 1, "Each path counts as the first read of a fresh session.")
	if len(p.targets) != 1 {
		return items, nil
	}
	target := p.targets[0]
	at, err := p.form.Source.Resolve(target.Path)
	add(target.Folder, "A folder stands for any file directly in it, so rules that go by a file's name are left out.")
	add(!target.Folder && at.Kind == source.Missing, "This view has no such file. It counts as read, though Claude Code's read of a missing file would fail.")
	add(!target.Folder && at.Kind == source.File && isBinary(target.Path), "A binary file counts as read, though Claude Code may refuse to read it.")
	return items, err
}

// orderMatters reports whether two rules were taken from one folder in one go.
func orderMatters(files []*loader.File) bool {
	var last *loader.File
	for _, f := range files {
		if f.Origin != loader.FromRule {
			continue
		}
		if last != nil && last.Top() != f.Top() && last.Base == f.Base && last.Layer == f.Layer &&
			last.OnDemand == f.OnDemand && last.Scoped() == f.Scoped() {
			return true
		}
		last = f
	}
	return false
}

// isBinary goes by the name, so that an edit of the target leaves why.md as it is.
func isBinary(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".7z", ".a", ".bin", ".class", ".db", ".dll", ".dylib", ".exe", ".gz", ".ico", ".jar", ".mp3", ".mp4", ".o",
		".otf", ".pyc", ".so", ".sqlite", ".tar", ".tgz", ".ttf", ".wasm", ".woff", ".woff2", ".xz", ".zip":
		return true
	}
	return false
}
