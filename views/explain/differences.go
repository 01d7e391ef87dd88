package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
)

// differences returns an item for each known difference from Claude Code that
// applies to this page.
func (p *page) differences() []string {
	var items []string
	add := func(applies bool, text string) {
		if applies {
			items = append(items, p.width.item(text))
		}
	}
	files := p.result.Files()
	anyFile := func(is func(*loader.File) bool) bool { return slices.ContainsFunc(files, is) }
	decided := func(codes ...decision.Code) bool {
		return slices.ContainsFunc(p.decisions, func(d loader.Decision) bool { return slices.Contains(codes, d.Code()) })
	}
	add(p.loader.Policy().HasPolicyHelper,
		"claudemdfs does not run the `policyHelper` of the managed settings. The prompt lacks any `claudeMd` text that it supplies.")
	// Only the start's page says this, since it would be true of nearly every target.
	add(len(p.targets) == 0 && !p.loader.Config().DiskOrder && orderMatters(files),
		"Rules are sorted by name here. Claude Code loads them in the order of the disk"+p.view.diskOrder()+".")
	add(anyFile(func(f *loader.File) bool { return f.UnsafeLink }),
		"Claude Code follows any link, and would load the text that is withheld here.")
	add(anyFile(func(f *loader.File) bool { return f.Layer == decision.TeamMem }),
		"Team memory needs an account, so its place and form could not be checked against Claude Code.")
	add(decided(decision.CodeExcluded, decision.CodeDenied),
		"Only the settings that bear on instructions are validated. Claude Code ignores a whole settings file for a bad value of any key.")
	add(decided(decision.CodeUnsupportedExclude), "A pattern whose syntax claudemdfs does not support is reported, and not applied.")
	add(anyFile(func(f *loader.File) bool { return f.OnDemand && f.Cut() }), "The file is cut where the default model cuts it. Other models may differ.")
	add(len(p.targets) > 1, "Each path counts as the first read of a fresh session.")
	if len(p.targets) != 1 {
		return items
	}
	target := p.targets[0]
	add(target.Folder, "A folder stands for any file directly in it, so rules that depend on a file's name are left out.")
	add(!target.Folder && isBinary(target.Path) && !isReadableMedia(target.Path) && p.in.isFile(target.Path),
		"A binary file counts as read, though Claude Code may refuse to read it.")
	return items
}

// orderMatters reports whether two rules of one folder load one after the other.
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

// isBinary reports whether a name is that of a binary file. It does not look at
// the content, so that an edit of the target leaves why.md as it is.
func isBinary(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".7z", ".a", ".bin", ".class", ".db", ".dll", ".dylib", ".exe", ".gz", ".ico", ".jar", ".mp3", ".mp4", ".o",
		".otf", ".pyc", ".so", ".sqlite", ".tar", ".tgz", ".ttf", ".wasm", ".woff", ".woff2", ".xz", ".zip":
		return true
	}
	return isReadableMedia(name)
}

// isReadableMedia reports whether a name is that of a binary file that Claude Code's Read accepts.
func isReadableMedia(name string) bool {
	return slices.Contains([]string{".gif", ".jpeg", ".jpg", ".pdf", ".png", ".webp"}, strings.ToLower(path.Ext(name)))
}
