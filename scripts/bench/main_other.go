//go:build !linux

package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Fprintln(os.Stderr, "bench: memory and requests are read from /proc; run this on Linux")
	os.Exit(2)
}
