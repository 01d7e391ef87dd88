package check

import (
	"regexp"
	"sync"
)

// This file has the wording and the names that keep a dead link or path from being
// reported. Each is generous, because a false alarm is worse than a miss.

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// hostName matches a URL that lacks its scheme.
	hostName = lazyRegexp(`^www\.|^[\w.-]+\.(com|org|net|io|dev|ai|app|co|cn)(/|$)`)

	// placeholder matches a path that the reader is to fill in.
	placeholder = lazyRegexp(`[<>{}$*|…]|\.\.\.|%s|XX|xxx|NNN|YYYY|yyyy|\[[\w -]+\]\.md|` +
		`(?i:(^|/)(path/to|relative/path|some/path)(/|$|\.)|(^|/)(your|my|some)[-_]|[-_](name|here)(\.\w+)?(/|$)|` +
		`(^|/)(foo|bar|baz|file|filename|name|path|url|link|page|other|example|image|screenshot)\.\w+$)`)

	// buildOutput matches a path that is made by a build or an install, whether or not git ignores it.
	buildOutput = lazyRegexp(`(^|/)(node_modules|\.venv|\.next|_build|_site|coverage)(/|$)|^(\.\.?/)*(dist|target|out)/`)

	// givesExample matches a sentence that shows how to write a link, or allows for its absence.
	givesExample = lazyRegexp(`(?i)\be\.g\.|\bfor example\b|\b(looks?|links?|written|formatted) like\b|\blike (this|so)\b|\b(format|syntax):|` +
		`\b(if|when|once) (it |one |they )?(exists?|(is |are )?(present|available|generated|created))\b|\b(will|to) be (created|generated|written|added)\b|` +
		`\b(coming soon|TBD)\b|例如|例：`)

	// saysAbsent matches a sentence by which a path is gone, or is yet to be made.
	saysAbsent = lazyRegexp(`(?i)\b(removed|deleted|dropped|retired|renamed|moved|migrated|replaced|replaces|superseded|merged into|folded into|split into|` +
		`gone|former|formerly|previous|previously|used to (be|live|hold|have)|no longer|any ?more|obsolete|was|were|instead of|` +
		`there('s| is| are) no|(not|n't) exist|if (it )?(exists|present)|re-?(create|introduce|add)|restore|bring back|` +
		`creates?|generates|writes|outputs?|(not|n't|never) (add|commit))\b|删除|移除|废弃|迁移|重命名|不再|削除|廃止|移動|삭제|제거`)

	// aboutThePast matches the heading of a section that lists what has changed.
	aboutThePast = lazyRegexp(`(?i)\b(removed|deleted|retired|renamed|moved|deprecated|history|historical|changelog|recent changes)\b`)

	negation = lazyRegexp(`(?i)\b(no|not|never|avoid|without)\b|n't\b`)

	quotedOrLinked = lazyRegexp("`[^`]*`|\\]\\([^)]*\\)")
)

// withoutPaths returns Markdown less its code spans and the destinations of its links,
// whose words are not the author's prose.
func withoutPaths(text string) string { return quotedOrLinked().ReplaceAllString(text, " ") }
