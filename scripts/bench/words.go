//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	nouns = strings.Fields(`api auth billing cache client config core store account admin alert asset audit
		backup batch broker buffer catalog channel chart cluster codec cursor device editor event export feed
		filter form gateway graph handler image import index invoice job layout ledger locale logger mailer
		metric model order parser payment policy profile query queue report router schema search session
		stream task theme token upload widget worker`)
	verbs      = strings.Fields("check close document log migrate mock rename retry review test validate wrap")
	extensions = strings.Fields("ts tsx go py js rs java css sql json yaml proto sh html")
)

// writer makes up names and Markdown.
type writer struct{ *rand.Rand }

func (w writer) pick(from []string) string { return from[w.IntN(len(from))] }

// suffix is the end of a source file's name.
func (w writer) suffix() string {
	return w.pick([]string{".", ".", ".", ".", ".test."}) + w.pick(extensions)
}

func (w writer) sentence() string {
	return fmt.Sprintf(w.pick([]string{
		"Always %s the %s before you %s its %s.",
		"Do not %s a `%s` unless you also **%s** the %s.",
		"To %s one %s, first %s every %s that depends on it.",
	}), w.pick(verbs), w.pick(nouns), w.pick(verbs), w.pick(nouns))
}

// document returns Markdown of a little over length bytes. If marked, it has
// comments, and at signs that import nothing: what makes a parse necessary.
func (w writer) document(length int, marked bool) string {
	var text strings.Builder
	for section := 0; text.Len() < length; section++ {
		fmt.Fprintf(&text, "## The %s\n\n%s %s\n\n", w.pick(nouns), w.sentence(), w.sentence())
		switch {
		case marked && section%4 == 0:
			fmt.Fprintf(&text, "<!-- %s -->\n\n", w.sentence())
		case marked && section%4 == 1:
			fmt.Fprintf(&text, "Ask @%s-team before you upgrade `@scope/%s`.\n\n", w.pick(nouns), w.pick(nouns))
		case w.IntN(4) == 0:
			fmt.Fprintf(&text, "```sh\nmake %s-%s\n```\n\n", w.pick(verbs), w.pick(nouns))
		default:
			fmt.Fprintf(&text, "- %s\n- %s\n\n", w.sentence(), w.sentence())
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}
