// Package explain says what loaded and why, and what did not and why not.
package explain

import (
	"claudemdfs/loader"
	"claudemdfs/views/display"
	"claudemdfs/views/snapshot"
)

// Failure is why.md where the loader gives no result.
func Failure(err error) string { return "# No prompt\n\n" + display.Line(err.Error()) + "\n" }

// Why returns why.md.
func Why(*snapshot.Project, *loader.Result) (string, error) { return "", nil }

// Manifest returns manifest.json.
func Manifest(*snapshot.Project, *loader.Result) (string, error) { return "", nil }
