package explain

import (
	"net/url"
	"path"
)

// LinkDestination returns what a Markdown link in one file needs to lead to another.
func LinkDestination(from, to string) string {
	return (&url.URL{Path: relative(path.Dir(from), to)}).String()
}
