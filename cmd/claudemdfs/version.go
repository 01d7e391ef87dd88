package main

import (
	"runtime/debug"
	"strings"
)

// version is set by scripts/release.sh.
var version string

// buildVersion is the release's version, or else the one that Go derived from git.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		if derived, ok := strings.CutPrefix(info.Main.Version, "v"); ok {
			return derived
		}
	}
	return "dev"
}
