package casefile

import (
	"path/filepath"

	"claudemdfs/loader/source"
)

// Machine is the kind of machine that a case is recorded on.
type Machine uint8

// The machines. The cases of all but Linux are in a subfolder of testdata/cases.
const (
	Linux   Machine = iota
	Folding         // Linux, on a disk that ignores letter case.
	Windows
)

// Folder returns the subfolder of testdata/cases that holds the machine's cases.
func (m Machine) Folder() string {
	return [...]string{Linux: "", Folding: "folding", Windows: "windows"}[m]
}

// Platform returns the machine's operating system.
func (m Machine) Platform() source.Platform {
	if m == Windows {
		return source.Windows
	}
	return source.Linux
}

// Cases lists the machine's case files, given the path of testdata/cases.
func (m Machine) Cases(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, m.Folder(), "*.txtar")) // The pattern is well formed.
	return files
}

// machineOf tells a case's machine by the name of its folder.
func machineOf(file string) Machine {
	for _, m := range []Machine{Folding, Windows} {
		if filepath.Base(filepath.Dir(file)) == m.Folder() {
			return m
		}
	}
	return Linux
}
