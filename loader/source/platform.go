package source

import (
	"path"
	"runtime"
	"strings"
)

// Platform is an operating system's way of writing paths. It is a value, not a
// build constraint, so that a test on one system can choose another.
//
// A source's path on Windows has its volume as the first name: `C:\x` is "/C:/x",
// and `\\host\share\x` is `/\\host\share/x`.
type Platform uint8

// The platforms. Any other Unix counts as Linux.
const (
	Linux Platform = iota
	MacOS
	Windows
)

// Host returns the platform that the program runs on.
func Host() Platform {
	switch runtime.GOOS {
	case "darwin":
		return MacOS
	case "windows":
		return Windows
	}
	return Linux
}

// FromNative is [Platform.FromNative] for a path from this machine.
func FromNative(p string) string { return Host().FromNative(p) }

// Native is [Platform.Native] for a path to hand to this machine.
func Native(p string) string { return Host().Native(p) }

// FromNative turns one of the platform's paths into a source's. It does not clean
// it, and a relative path stays relative.
func (pl Platform) FromNative(p string) string {
	if pl != Windows {
		return p
	}
	volume, rest := cutVolume(strings.ReplaceAll(p, `\`, "/"))
	if volume == "" {
		return rest
	}
	if rest != "" && rest[0] != '/' {
		rest = "/" + rest // "C:x" is taken from the drive's root.
	}
	return "/" + volume + rest
}

// Native undoes [Platform.FromNative].
func (pl Platform) Native(p string) string {
	if pl != Windows {
		return p
	}
	if root := pl.Root(p); root == p && p != "/" {
		p = p[1:] + "/" // A bare "C:" would mean that drive's working folder.
	} else if root != "/" {
		p = p[1:]
	}
	return strings.ReplaceAll(p, "/", `\`)
}

// Abs returns the clean source path that one of the platform's paths names, taken
// from the source path dir. On Windows, `\x` is on dir's volume, and ".." never
// leaves a volume.
func (pl Platform) Abs(dir, native string) string {
	if pl != Windows {
		return Abs(dir, native)
	}
	volume, rest := cutVolume(strings.ReplaceAll(native, `\`, "/"))
	root := pl.Root(dir)
	if volume != "" && (path.IsAbs(rest) || !strings.EqualFold("/"+volume, root)) {
		root, dir = "/"+volume, "/"+volume
	}
	below, _ := Rel(root, dir)
	return path.Join(root, Abs("/"+below, rest))
}

// Root returns the top folder of a source path: its volume on Windows, and
// otherwise "/".
func (pl Platform) Root(p string) string {
	if pl != Windows || !path.IsAbs(p) {
		return "/"
	}
	first, _, _ := strings.Cut(p[1:], "/")
	if len(first) == len("C:") && hasDrive(first) || strings.HasPrefix(first, `\\`) {
		return "/" + first
	}
	return "/"
}

// OnShare reports whether a source path is on one of Windows' network shares.
func (pl Platform) OnShare(p string) bool { return pl == Windows && strings.HasPrefix(p, `/\\`) }

// UpperDrive returns a source path with its drive letter, if any, in upper case.
func (pl Platform) UpperDrive(p string) string {
	if root := pl.Root(p); len(root) == len("/C:") {
		return strings.ToUpper(root) + p[len(root):]
	}
	return p
}

// cutVolume splits a Windows path with forward slashes after its drive or network
// share, which it returns as Windows writes it.
func cutVolume(p string) (volume, rest string) {
	if share, ok := strings.CutPrefix(p, "//?/UNC/"); ok {
		p = "//" + share
	} else if local, ok := strings.CutPrefix(p, "//?/"); ok && hasDrive(local) {
		p = local
	}
	if hasDrive(p) {
		return p[:len("C:")], p[len("C:"):]
	}
	if network, ok := strings.CutPrefix(p, "//"); ok {
		host, afterHost, _ := strings.Cut(network, "/")
		share, rest, _ := strings.Cut(afterHost, "/")
		if host != "" && share != "" {
			return `\\` + host + `\` + share, "/" + rest
		}
	}
	return "", p
}

func hasDrive(p string) bool {
	return len(p) >= len("C:") && p[1] == ':' && ('a' <= p[0] && p[0] <= 'z' || 'A' <= p[0] && p[0] <= 'Z')
}
