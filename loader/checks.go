package loader

import (
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// MaxImportDepth is how many imports in a row Claude Code follows (testdata/cases/include-depth).
const MaxImportDepth = 4

// checkFile returns why Claude Code refuses a regular file before reading it, or nil.
func (l *Loader) checkFile(c candidate, resolved string, onDemand bool) decision.Cause {
	switch {
	case c.from != nil && !isText(c.path): // By the link's name (testdata/cases/include-symlink).
		return decision.RefusedType{}
	case c.isRule() && !isText(resolved): // By the target's name (testdata/cases/rules-link-names).
		return decision.RefusedType{LeadsTo: resolved}
	case l.config.Platform.OnShare(c.path): // See testdata/cases/windows/share-start.
		return decision.NetworkShare{}
	case c.depth > MaxImportDepth:
		return decision.TooDeep{Limit: MaxImportDepth}
	}
	// An exclude sees a linked rule under both names, but any other link only as it
	// is spelled (testdata/cases/excludes-symlink).
	names := []string{c.path}
	if c.isRule() && resolved != c.path {
		names = append(names, resolved)
	}
	if cause := l.policy.Excluded(c.layer, names...); cause != nil {
		return cause
	}
	if c.layer.InProject() { // See testdata/cases/deny-scope.
		if cause := l.policy.Denied(c.path, resolved); cause != nil {
			return cause
		}
	}
	return l.checkLeavesStart(c, resolved, onDemand)
}

// checkLeavesStart returns why c may not lead where it does, or nil. A CLAUDE.md may
// link out of the start folder, but an import or a rule may not (testdata/cases/symlink-out).
func (l *Loader) checkLeavesStart(c candidate, resolved string, onDemand bool) decision.Cause {
	switch {
	case c.from != nil && !l.inStart(c.path):
		return l.checkExternal(c, c.path, onDemand)
	case c.from != nil || c.linked:
		return l.checkExternal(c, resolved, onDemand)
	}
	return nil
}

// checkExternal returns why c may not reach a path outside the start folder, or nil.
// The user's own files always may (testdata/cases/external-unapproved). Approval
// helps at the start (testdata/cases/external-approved), but on a read it helps only
// an AGENTS.md (testdata/cases/agents-nested-external).
func (l *Loader) checkExternal(c candidate, path string, onDemand bool) decision.Cause {
	switch {
	case c.layer == decision.User || l.inStart(path):
		return nil
	case onDemand && c.origin != FromAgentsFile:
		return decision.ExternalOnRead{LeadsTo: path}
	case !l.policy.ExternalApproved:
		return decision.External{LeadsTo: path}
	}
	return nil
}

// unsafeLinkText stands in for the text of a file that [Loader.isUnsafeLink] refuses.
const unsafeLinkText = "[withheld by claudemdfs: this file links out of the repository, or into .git, to something that is not Markdown]"

// isUnsafeLink reports whether a project's file links out of the repository, or
// into .git, to something other than Markdown. Refusing that is a deliberate
// difference: Claude Code follows any link, so a stranger's branch could have it
// print a private key.
func (l *Loader) isUnsafeLink(c candidate, resolved string) bool {
	if resolved == c.path || l.policy.ExternalApproved || !c.layer.InProject() || IsMarkdown(resolved) {
		return false
	}
	rel, inside := source.Rel(l.repo.Root, resolved)
	return !inside || source.InGitDir(rel) || l.repo.GitDir != "" && source.Within(l.repo.GitDir, resolved)
}
