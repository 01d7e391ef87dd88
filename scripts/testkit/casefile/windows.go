package casefile

import (
	"os"
	"path/filepath"
	"strings"

	"claudemdfs/loader/source"
)

// Where a Windows case always is.
const (
	windowsRoot    = `C:\case`
	windowsManaged = `C:\Program Files\ClaudeCode`
)

// Volumes is a folder that holds Windows' volumes as Wine's dosdevices does: "c:" is
// drive C, and "unc/host/share" is the share \\host\share.
type Volumes string

// LayOutOn writes a Windows case's files onto volumes, and runs its setup.sh.
func (c *Case) LayOutOn(volumes Volumes) (*Layout, error) {
	l := c.describe(windowsRoot)
	if err := c.writeSections(l, volumes); err != nil {
		return nil, err
	}
	if err := c.runSetup(l, volumes.Local(l.Root)); err != nil {
		return nil, err
	}
	// managed/ moves only now, so that setup.sh finds it under its section's name.
	if err := volumes.mkdirAll(l.join(l.Managed, "..")); err != nil {
		return nil, err
	}
	if err := os.Rename(volumes.Local(l.join(l.Root, "managed")), volumes.Local(l.Managed)); err != nil {
		return nil, err
	}
	return l, l.createMissing(volumes)
}

// Local returns where an absolute Windows path is kept, whatever its letter case.
func (v Volumes) Local(native string) string {
	volume, rest, _ := strings.Cut(source.Windows.FromNative(native)[1:], "/")
	volume = strings.ReplaceAll(strings.Replace(volume, `\\`, "unc/", 1), `\`, "/")
	local := filepath.Join(string(v), strings.ToLower(volume))
	for name := range strings.SplitSeq(rest, "/") {
		entries, _ := os.ReadDir(local) // A folder that is yet to be made has no names to match.
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				name = entry.Name()
			}
		}
		local = filepath.Join(local, name)
	}
	return local
}

// roots lists the volumes that exist, as Windows paths.
func (v Volumes) roots() []string {
	drives, _ := filepath.Glob(filepath.Join(string(v), "?:")) // The patterns are well formed.
	shares, _ := filepath.Glob(filepath.Join(string(v), "unc", "*", "*"))
	var roots []string
	for _, drive := range drives {
		roots = append(roots, strings.ToUpper(filepath.Base(drive)))
	}
	for _, share := range shares {
		roots = append(roots, `\\`+filepath.Base(filepath.Dir(share))+`\`+filepath.Base(share))
	}
	return roots
}

func (v Volumes) exists(path string) (bool, error)  { return diskTree{}.exists(v.Local(path)) }
func (v Volumes) mkdirAll(path string) error        { return diskTree{}.mkdirAll(v.Local(path)) }
func (v Volumes) writeFile(path, text string) error { return diskTree{}.writeFile(v.Local(path), text) }
