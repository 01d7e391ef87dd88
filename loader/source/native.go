package source

import (
	"path/filepath"
	"strings"
)

// FromNative turns one of the operating system's paths into a source's: on
// Windows, `C:\x` becomes "/C:/x". A relative path stays relative.
func FromNative(p string) string {
	if filepath.VolumeName(p) != "" {
		p = "/" + p
	}
	return filepath.ToSlash(p)
}

// Native undoes [FromNative].
func Native(p string) string {
	rest := strings.TrimPrefix(p, "/")
	if volume := filepath.VolumeName(rest); volume == rest && rest != "" {
		p = rest + "/" // A bare "C:" means that drive's working folder.
	} else if volume != "" {
		p = rest
	}
	return filepath.FromSlash(p)
}
