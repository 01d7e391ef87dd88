//go:build !linux

package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(os.Stderr, "record: Claude Code is isolated with Linux namespaces; run this on Linux")
	os.Exit(2)
}
