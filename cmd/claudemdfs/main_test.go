package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var (
	binary  string // The real program, built once for all tests.
	wrapper string // It runs binary with $WORK/managed as the managed folder.
)

func TestMain(m *testing.M) {
	// The tests run a binary that is built below. This keeps its code linked into
	// their own, or `go test` would reuse a cached result after that code changed.
	newRootCommand()

	dir, err := os.MkdirTemp("", "claudemdfs-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "claudemdfs")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go build: %v\n%s", err, output))
	}
	wrapper = filepath.Join(dir, "wrapper")
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' --managed-dir \"$WORK/managed\" \"$@\"\n", binary)
	if err := os.WriteFile(wrapper, []byte(script), 0o755); err != nil {
		panic(err)
	}
	m.Run()
}
